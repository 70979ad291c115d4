#pragma once

#include "core/render/color/ColorScale.h"

#include <vector>

namespace tenscope::ui {

/// Indices whose cells have their center in view, and whose numbers are round as the user counts them. They are at
/// least `spacing` indices apart.
std::vector<std::uint64_t> indexTicks(Interval visible, double spacing);

/// The indices in view that are `first` plus a multiple of `step`.
std::vector<std::uint64_t> steppedTicks(Interval visible, std::uint64_t step, std::uint64_t first);

/// The least of 1, 2 and 5 times a power of ten that is at least `least`.
double roundStep(double least);

/// Round numbers within a range, at least `spacing` apart as a share of it.
std::vector<double> valueTicks(ValueRange range, double spacing);

/// Magnitudes to label along an arm of a color bar: round numbers that keep a distance of `spacing`, as a share of the
/// arm. Its ends are added where there would be fewer than two.
std::vector<double> armTicks(const ColorScale& scale, const ColorScale::Arm& arm, double spacing, bool wholeNumbers);

} // namespace tenscope::ui
