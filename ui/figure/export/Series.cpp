#include "ui/figure/export/Series.h"

#include "core/recipe/Caption.h"
#include "core/render/color/CommonScale.h"
#include "core/render/index/TileCache.h"
#include "core/render/layouts/SliceSeries.h"
#include "core/render/view/ViewEdits.h"

namespace tenscope::ui {

void PictureSeries::forEach(const Context& context, const std::function<void(std::size_t, const Picture&)>& take) const
{
    Context quiet = context;
    quiet.onProgress = {};
    CommonScale common(colors);
    for (std::size_t place = 0; place < count; ++place) {
        context.checkpoint();
        context.reportProgress(0.25 * static_cast<double>(place) / static_cast<double>(count));
        common.include(draw(place, {}, quiet).frame->grid);
    }
    const ColorScale scale = common.scale();
    for (std::size_t place = 0; place < count; ++place) {
        context.checkpoint();
        context.reportProgress(0.25 + (0.75 * static_cast<double>(place) / static_cast<double>(count)));
        take(place, draw(place, scale, quiet));
    }
}

PictureSeries seriesOfSlices(const Recipe& recipe, const LoadedTensor& loaded, bool namesSlices, const Context& context)
{
    if (loaded.report.streamed) {
        throw LimitError("frames need a tensor that fits the memory budget");
    }
    if (!recipe.morePanels.empty()) {
        throw UsageError("frames are made of one source, and not of several");
    }
    if (!recipe.view.arrangement.kind().hasAxes) {
        throw UsageError("frames are slices between two axes, which this layout does not have");
    }
    const SliceSeries slices(*loaded.tensor, recipe.view, context);
    const auto recipeOf = [recipe, slices, namesSlices](std::size_t place) {
        Recipe slice = recipe;
        slice.view = slices.viewOf(place);
        if (namesSlices && !slice.figure.heading && slice.figure.captions.empty()) {
            slice.figure.captions = {"{slice}"};
        }
        return slice;
    };
    const auto draw = [recipeOf, loaded, tiles = std::make_shared<TileCache>(loaded.tensor)](
                          std::size_t place, const std::optional<ColorScale>& scale, const Context& within) {
        const std::shared_ptr<EntrySupply> supply = tiles;
        Picture picture = pictureOf(recipeOf(place), loaded, within, {&supply, 1}, scale);
        std::ranges::for_each(tiles->takeWanted(), [&](const TileKey& key) { tiles->build(key, within); });
        return picture;
    };
    return {slices.size(), recipe.view.colors, recipeOf, draw};
}

PictureSeries seriesOfRecipes(std::size_t count, const std::function<Recipe(std::size_t)>& recipeAt,
                              const TypedView& typed)
{
    const auto recipeOf = [recipeAt](std::size_t place) {
        Recipe recipe = recipeAt(place);
        recipe.figure.keepsSize = true;
        return recipe;
    };
    // One color bar can stand for only one quantity, which the first picture decides.
    const auto draw = [recipeOf, typed, first = std::make_shared<std::optional<Quantity>>()](
                          std::size_t place, const std::optional<ColorScale>& scale, const Context& context) {
        Recipe recipe = recipeOf(place);
        LoadedTensor loaded = loadInput(recipe.input, context);
        if (recipe.reference) {
            loaded = compareLoaded(loaded, loadInput(*recipe.reference, context), recipe.view.compare, context);
        }
        recipe.view =
            asSinglePicture(fittedTo(typed.appliedTo(recipe.view, loaded.tensor->info()), loaded.tensor->shape()));
        if (const std::optional<Quantity>& quantity = *first) {
            std::tie(recipe.view.colors.show, recipe.view.colors.reduce) = std::tie(quantity->show, quantity->reduce);
        }
        Picture picture = pictureOf(recipe, loaded, context, {}, scale);
        *first = picture.frame->grid.quantity();
        return picture;
    };
    return {count, recipeAt(0).view.colors, recipeOf, draw};
}

PictureSeries seriesOfSweep(const Sweep& sweep)
{
    if (sweep.axes.size() != 1) {
        throw UsageError("an animation varies one key");
    }
    const auto recipeOf = [sweep](std::size_t place) {
        Recipe recipe = sweep.recipe;
        recipe.input.source = sweep.sourceOf(place);
        recipe.figure.title = recipe.figure.title.value_or(sweep.title());
        recipe.figure.captions = {escapedCaption(sweep.axes[0].key + " = " + sweep.axes[0].values[place])};
        return recipe;
    };
    return seriesOfRecipes(sweep.tileCount(), recipeOf, sweep.typed);
}

} // namespace tenscope::ui
