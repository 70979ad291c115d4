#pragma once

#include "core/render/color/ColorScale.h"

#include <vector>

namespace tenscope {

/// One color scale for many pictures that are drawn one after the other. It keeps none of their bins.
class CommonScale {
public:
    explicit CommonScale(ColorOptions options) : m_options(std::move(options)) {}

    /// Takes in the scale that a picture would have on its own.
    void include(const BinGrid& grid);

    /// A scale that covers all the grids that were included.
    ColorScale scale() const;

private:
    ColorOptions m_options;
    /// Each picture's scale, and what it would be if it were logarithmic.
    std::vector<std::pair<ColorScale, ColorScale>> m_scales;
};

} // namespace tenscope
