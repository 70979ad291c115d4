#pragma once

#include "core/tensor/Shape.h"

namespace tenscope {

struct PixelSize {
    int width = 0;
    int height = 0;

    bool operator==(const PixelSize&) const = default;
};

/// A stretch of an axis, on which index i covers i up to i + 1.
struct Interval {
    double begin = 0;
    double end = 1;

    static Interval of(IndexRange range) { return {static_cast<double>(range.begin), static_cast<double>(range.end)}; }

    double length() const { return end - begin; }

    /// The position that lies `share` of the way along, and the reverse.
    double at(double share) const { return begin + (share * length()); }
    double shareOf(double position) const { return (position - begin) / length(); }

    /// Moved into `bounds`, and cut if it is longer.
    Interval within(IndexRange bounds) const;

    bool operator==(const Interval&) const = default;
};

/// The part of a plane that is in view.
struct Viewport {
    Interval rows;
    Interval columns;
    /// If not, the picture is stretched to fill its frame.
    bool squareCells = true;

    /// All of it. The cells are square if the longer axis is at most one and a half times as long as the other.
    static Viewport whole(IndexRange rows, IndexRange columns);

    /// Parses the rows and the columns, each as a start and an end, such as "10:40.5,0:64".
    static Viewport parse(std::string_view text);

    /// The size of the picture when it is as large as `room` allows.
    PixelSize sizeWithin(PixelSize room) const;

    bool operator==(const Viewport&) const = default;
};

} // namespace tenscope
