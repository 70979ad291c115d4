#include "core/render/View.h"

#include <fmt/core.h>

#include <cmath>

namespace tenscope {

ValueRange ValueRange::parse(std::string_view text)
{
    const auto ends = split(text, ":");
    const ValueRange range{parseReal(ends.front()).value_or(NAN), parseReal(ends.back()).value_or(NAN)};
    if (ends.size() != 2 || !std::isfinite(range.low) || !std::isfinite(range.high) || range.low >= range.high) {
        throw UsageError(fmt::format("{} is no range of values; write it like 0:2.5, the lower first", inQuotes(text)));
    }
    return range;
}

std::vector<ModeChoice> parseChoices(std::string_view text)
{
    std::vector<ModeChoice> choices;
    for (const auto piece : split(text, ",")) {
        choices.push_back(lowercased(piece) == "fullest" ? ModeChoice{.fullest = true} : ModeChoice{parseRange(piece)});
    }
    return choices;
}

void requireFit(const View& view, const Shape& shape)
{
    if (view.rowMode == view.columnMode) {
        throw UsageError("rows and columns must be different modes");
    }
    if (const std::size_t higher = std::max(view.rowMode, view.columnMode); higher > 1) {
        requireMode(shape, higher);
    }
    if (!view.choices.empty() && view.choices.size() != shape.order()) {
        throw UsageError(fmt::format("the selection lists {}, but the tensor has {}",
                                     counted(view.choices.size(), "mode", "modes"), shape.order()));
    }
    for (std::size_t mode = 0; mode < view.choices.size(); ++mode) {
        requireRange(shape, mode, view.choices[mode].range);
    }
}

} // namespace tenscope
