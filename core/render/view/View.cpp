#include "core/render/view/View.h"

#include <fmt/format.h>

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

std::vector<ModeChoice> parseChoices(std::string_view text, Numbering numbering)
{
    std::vector<ModeChoice> choices;
    for (const auto piece : split(text, ",")) {
        choices.push_back(lowercased(piece) == "fullest" ? ModeChoice{.fullest = true}
                                                         : ModeChoice{parseRange(piece, numbering)});
    }
    return choices;
}

Camera Camera::parse(std::string_view text)
{
    const auto angles = split(text, ",");
    const Camera camera{parseReal(angles.front()).value_or(NAN), parseReal(angles.back()).value_or(NAN)};
    if (angles.size() != 2 || !std::isfinite(camera.yaw) || !std::isfinite(camera.pitch) ||
        std::abs(camera.pitch) > 90) {
        throw UsageError(
            fmt::format("{} is no camera; write it like 32,22, with a pitch from -90 to 90", inQuotes(text)));
    }
    return camera;
}

std::uint64_t parseTiles(std::string_view text)
{
    constexpr std::uint64_t kMost = 4096;
    const std::uint64_t tiles = parseWhole(trimmed(text)).value_or(0);
    return tiles >= 1 && tiles <= kMost
               ? tiles
               : throw UsageError(fmt::format("{} is no number of tiles from 1 to {}", inQuotes(text), kMost));
}

std::uint64_t parsePage(std::string_view text)
{
    const std::uint64_t number = parseWhole(text).value_or(0);
    if (number == 0) {
        throw UsageError(inQuotes(text) + " is no page; they count from 1");
    }
    return number - 1;
}

std::size_t View::depthMode() const
{
    std::size_t mode = arrangement.depth && !isAxis(*arrangement.depth) ? *arrangement.depth : 0;
    while (isAxis(mode)) {
        ++mode;
    }
    return mode;
}

View View::styleAlone() const
{
    View view{.colors = colors,
              .overlays = overlays,
              .arrangement = arrangement,
              .kernelOverlay = kernelOverlay,
              .compare = compare,
              .hasOutlines = hasOutlines};
    view.arrangement.depth.reset();
    view.arrangement.page.reset();
    return view;
}

void requireFit(const View& view, const Shape& shape)
{
    if (const LayoutKind& kind = view.arrangement.kind(); shape.order() < kind.leastOrder) {
        throw UsageError(fmt::format("the layout {} needs {} modes, and the tensor has {}", kind.name, kind.leastOrder,
                                     shape.order()));
    }
    requireMode(shape, view.arrangement.depth.value_or(0));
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
