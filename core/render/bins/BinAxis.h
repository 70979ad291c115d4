#pragma once

#include "core/render/view/Viewport.h"

#include <vector>

namespace tenscope {

/// One axis of the bin grid. A bin is 2^shift indices, anchored at the mode's first index, so that panning moves the
/// bins and never regroups them.
class BinAxis {
public:
    BinAxis() = default;

    /// The smallest bins that are at least `binPixels` wide when `visible` is spread over `pixels`. Bins that are
    /// partly in view count in full, but only as far as they lie within `bounds`.
    BinAxis(Interval visible, IndexRange bounds, int pixels, int binPixels);

    /// Bins of 2^shift over all of `bounds`, with a pixel for each.
    static BinAxis ofShift(IndexRange bounds, int shift);

    int shift() const { return m_shift; }
    /// Counted from the mode's start.
    std::uint64_t firstBin() const { return m_firstBin; }
    std::size_t count() const { return m_edges.size() - 1; }

    /// The indices of all the bins, and of one.
    IndexRange covered() const { return m_covered; }
    IndexRange indicesOf(std::size_t bin) const;

    /// How many times as large a whole bin is.
    double shortfallOf(std::size_t bin) const;

    /// The bin of a covered index.
    std::size_t binOf(std::uint64_t index) const { return (index >> m_shift) - m_firstBin; }

    /// The first pixel of a bin; for count(), the number of pixels. Each bin has at least one, however little of it
    /// is in view.
    int edge(std::size_t bin) const { return m_edges[bin]; }
    std::size_t binAtPixel(int pixel) const;

    /// The width of a whole bin, before rounding.
    double pixelsPerBin() const { return m_pixelsPerBin; }

private:
    int m_shift = 0;
    std::uint64_t m_firstBin = 0;
    IndexRange m_covered;
    double m_pixelsPerBin = 1;
    std::vector<int> m_edges{0};
};

} // namespace tenscope
