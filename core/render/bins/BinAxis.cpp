#include "core/render/bins/BinAxis.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace tenscope {

BinAxis::BinAxis(Interval visible, IndexRange bounds, int pixels, int binPixels)
{
    // The allowance keeps a rounding error in a zoomed viewport from bringing in a whole row that is not in view.
    constexpr double kAllowance = 1e-5;
    const auto first = std::clamp(static_cast<std::uint64_t>(visible.begin + kAllowance), bounds.begin, bounds.end - 1);
    const auto last =
        std::clamp(static_cast<std::uint64_t>(std::max(visible.end - kAllowance, 0.0)), first, bounds.end - 1);
    const auto bins = [&] { return (last >> m_shift) - (first >> m_shift) + 1; };
    while (std::ldexp(pixels, m_shift) < visible.length() * binPixels || bins() > static_cast<std::uint64_t>(pixels)) {
        ++m_shift;
    }
    m_firstBin = first >> m_shift;
    m_covered = {std::max(m_firstBin << m_shift, bounds.begin), std::min((m_firstBin + bins()) << m_shift, bounds.end)};
    m_pixelsPerBin = std::ldexp(pixels, m_shift) / visible.length();

    const auto count = static_cast<int>(bins());
    for (int bin = 1; bin < count; ++bin) {
        const double exact = visible.shareOf(static_cast<double>(indicesOf(bin).begin)) * pixels;
        m_edges.push_back(std::clamp(static_cast<int>(std::lround(exact)), m_edges.back() + 1, pixels - (count - bin)));
    }
    m_edges.push_back(pixels);
}

BinAxis BinAxis::ofShift(IndexRange bounds, int shift)
{
    BinAxis axis;
    axis.m_shift = shift;
    axis.m_firstBin = bounds.begin >> shift;
    axis.m_covered = bounds;
    axis.m_edges.resize(((bounds.end - 1) >> shift) - axis.m_firstBin + 2);
    std::iota(axis.m_edges.begin(), axis.m_edges.end(), 0);
    return axis;
}

IndexRange BinAxis::indicesOf(std::size_t bin) const
{
    return {std::max((m_firstBin + bin) << m_shift, m_covered.begin),
            std::min((m_firstBin + bin + 1) << m_shift, m_covered.end)};
}

double BinAxis::shortfallOf(std::size_t bin) const
{
    const std::uint64_t whole = std::min(std::uint64_t{1} << m_shift, m_covered.size());
    return static_cast<double>(whole) / static_cast<double>(indicesOf(bin).size());
}

std::size_t BinAxis::binAtPixel(int pixel) const
{
    return static_cast<std::size_t>(std::upper_bound(m_edges.begin() + 1, m_edges.end() - 1, pixel) - m_edges.begin()) -
           1;
}

} // namespace tenscope
