#pragma once

#include "core/render/color/ColorScale.h"

#include <vector>

namespace tenscope::ui {

/// Indices whose cells have their center in view, and whose numbers are round as the user counts them. They are at
/// least `spacing` indices apart.
std::vector<std::uint64_t> indexTicks(Interval visible, double spacing);

/// Round numbers within a range, at least `spacing` apart as a share of it.
std::vector<double> valueTicks(ValueRange range, double spacing);

/// Magnitudes to label along an arm of a color bar: its top, its bottom, and round numbers between that keep a
/// distance of `spacing`, as a share of the arm, from these and from each other.
std::vector<double> armTicks(const ColorScale& scale, const ColorScale::Arm& arm, double spacing, bool wholeNumbers);

} // namespace tenscope::ui
