#pragma once

#include "core/lab/Sweep.h"
#include "ui/figure/export/Picture.h"

namespace tenscope::ui {

/// Many pictures on one color scale. Only one is in memory at a time, so each is drawn twice: first to find the scale.
struct PictureSeries {
    std::size_t count = 0;
    ColorOptions colors;
    /// The recipe of a picture, and the picture with that scale, or with its own.
    std::function<Recipe(std::size_t)> recipeOf;
    std::function<Picture(std::size_t, const std::optional<ColorScale>&, const Context&)> draw;

    void forEach(const Context& context, const std::function<void(std::size_t, const Picture&)>& take) const;
};

/// The slices along the view's third mode. See SliceSeries. Each picture says which slice it shows, if `namesSlices`.
PictureSeries seriesOfSlices(const Recipe& recipe, const LoadedTensor& loaded, bool namesSlices,
                             const Context& context);

/// A picture for each of so many recipes, of which there is at least one.
PictureSeries seriesOfRecipes(std::size_t count, const std::function<Recipe(std::size_t)>& recipeAt,
                              const TypedView& typed);

/// A picture for each value of a sweep's one key.
PictureSeries seriesOfSweep(const Sweep& sweep);

} // namespace tenscope::ui
