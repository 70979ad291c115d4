#include "core/render/view/Viewport.h"

#include "core/base/Error.h"
#include "core/base/Text.h"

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

    const std::uint64_t longer = std::max(rows.size(), columns.size());
    const std::uint64_t shorter = std::min(rows.size(), columns.size());
    return {Interval::of(rows), Interval::of(columns), 2 * longer <= 3 * shorter};
}

Viewport Viewport::parse(std::string_view text)
{
    std::vector<double> ends;
    for (const std::string_view end : split(text, ",:")) {
        ends.push_back(parseReal(end).value_or(-1));
    }
    const auto isPlace = [](double end) { return end >= 0 && std::isfinite(end); };
    if (ends.size() != 4 || !std::ranges::all_of(ends, isPlace) ||
        std::min(ends[1] - ends[0], ends[3] - ends[2]) < 1e-3) {
        throw UsageError(inQuotes(text) + " is no viewport; give the rows and the columns, like 10:40.5,0:64");
    }
    return {{ends[0], ends[1]}, {ends[2], ends[3]}};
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
