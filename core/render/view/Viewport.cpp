#include "core/render/view/Viewport.h"

#include <algorithm>
#include <cmath>

namespace tenscope {

Interval Interval::within(IndexRange bounds) const
{
    const Interval outer = of(bounds);
    if (length() >= outer.length()) {
        return outer;
    }
    const double first = std::clamp(begin, outer.begin, outer.end - length());
    return {first, std::min(first + length(), outer.end)};
}

Viewport Viewport::whole(IndexRange rows, IndexRange columns)
{
    constexpr std::uint64_t kMaxAspect = 6;
    constexpr std::uint64_t kFewCells = 32;
    const std::uint64_t longer = std::max(rows.size(), columns.size());
    const std::uint64_t shorter = std::min(rows.size(), columns.size());
    return {Interval::of(rows), Interval::of(columns), longer <= std::max(kMaxAspect * shorter, kFewCells)};
}

PixelSize Viewport::sizeWithin(PixelSize room) const
{
    if (!squareCells) {
        return room;
    }
    const double cell = std::min(room.width / columns.length(), room.height / rows.length());
    const auto pixels = [&](const Interval& interval, int most) {
        return std::clamp(static_cast<int>(std::ceil((interval.length() * cell) - 1e-6)), 1, most);
    };
    return {pixels(columns, room.width), pixels(rows, room.height)};
}

} // namespace tenscope
