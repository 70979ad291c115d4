#include "core/render/Raster.h"

#include "core/base/Vectorized.h"

#include <opencv2/core.hpp>
#include <tbb/parallel_for.h>

#include <cstring>

namespace tenscope {
namespace {

/// Eight at a time, since the stores are what limits this.
void lookUp(std::span<const std::uint16_t> places, const std::uint8_t* table, std::uint8_t* found)
{
    static_assert(std::endian::native == std::endian::little);
    const std::size_t whole = places.size() / 8 * 8;
    for (std::size_t i = 0; i < whole; i += 8) {
        std::uint64_t eight = 0;
        for (std::size_t k = 0; k < 8; ++k) {
            eight |= std::uint64_t{table[places[i + k]]} << (8 * k);
        }
        std::memcpy(found + i, &eight, sizeof eight);
    }
    std::ranges::transform(places.subspan(whole), found + whole, [table](std::uint16_t place) { return table[place]; });
}

/// cv::resize would space the bins evenly, and could drop a narrow one at the edge.
cv::Mat enlarge(const cv::Mat& bins, const BinAxis& rows, const BinAxis& columns)
{
    cv::Mat pixels(rows.edge(rows.count()), columns.edge(columns.count()), CV_8U);
    std::vector<std::uint16_t> binOfPixel(pixels.cols);
    for (std::size_t bin = 0; bin < columns.count(); ++bin) {
        std::fill(binOfPixel.begin() + columns.edge(bin), binOfPixel.begin() + columns.edge(bin + 1), bin);
    }
    tbb::parallel_for(0, bins.rows, [&](int row) {
        const auto* shades = bins.ptr<std::uint8_t>(row);
        auto* line = pixels.ptr<std::uint8_t>(rows.edge(row));
        lookUp(binOfPixel, shades, line);
        for (int y = rows.edge(row) + 1; y < rows.edge(row + 1); ++y) {
            std::copy_n(line, pixels.cols, pixels.ptr<std::uint8_t>(y));
        }
    });
    return pixels;
}

/// Whether the 5 x 5 bins around it hold at most one other.
bool isLone(const cv::Mat& bins, int row, int column)
{
    int filled = 0;
    for (const int y : {row, row - 1, row + 1, row - 2, row + 2}) {
        for (int x = std::max(column - 2, 0); y >= 0 && y < bins.rows && x < std::min(column + 3, bins.cols); ++x) {
            filled += bins.at<std::uint8_t>(y, x) != shade::kAbsent ? 1 : 0;
        }
        if (filled > 2) {
            return false;
        }
    }
    return true;
}

/// The columns of those in a row. Most bins are absent, and are passed over eight at a time.
std::vector<int> loneBinsOf(const cv::Mat& bins, int row)
{
    std::vector<int> columns;
    const auto* shades = bins.ptr<std::uint8_t>(row);
    for (int begin = 0; begin < bins.cols; begin += 8) {
        std::uint64_t eight = 1;
        if (begin + 8 <= bins.cols) {
            std::memcpy(&eight, shades + begin, sizeof eight);
        }
        for (int column = begin; eight != 0 && column < std::min(begin + 8, bins.cols); ++column) {
            if (shades[column] != shade::kAbsent && isLone(bins, row, column)) {
                columns.push_back(column);
            }
        }
    }
    return columns;
}

/// Whether less than a twentieth is filled.
bool isThin(const cv::Mat& pixels)
{
    constexpr int kBandRows = 32;
    const auto most = static_cast<int>((pixels.total() + 19) / 20);
    int filled = 0;
    for (int top = 0; top < pixels.rows && filled < most; top += kBandRows) {
        filled += cv::countNonZero(pixels.rowRange(top, std::min(top + kBandRows, pixels.rows)));
    }
    return filled < most;
}

/// Neighbors are counted in bins. Counted in pixels, a bin that rounding made 2 x 2 would stay smaller than its peers.
void growLoneBins(cv::Mat& pixels, const cv::Mat& bins, const BinAxis& rows, const BinAxis& columns)
{
    constexpr int kGrownSide = 3;
    if (std::max(rows.pixelsPerBin(), columns.pixelsPerBin()) >= kGrownSide || !isThin(pixels)) {
        return;
    }
    // At the border the square moves inward, where it would otherwise be cut.
    const auto around = [](const BinAxis& axis, int bin) {
        const int length = axis.edge(axis.count());
        const int first = std::max(std::min(((axis.edge(bin) + axis.edge(bin + 1)) / 2) - 1, length - kGrownSide), 0);
        return cv::Range(first, std::min(first + kGrownSide, length));
    };
    std::vector<std::vector<int>> lone(bins.rows);
    tbb::parallel_for(0, bins.rows, [&](int row) { lone[row] = loneBinsOf(bins, row); });
    for (int row = 0; row < bins.rows; ++row) {
        const cv::Range ys = around(rows, row);
        for (const int column : lone[row]) {
            const cv::Range xs = around(columns, column);
            for (int y = ys.start; y < ys.end; ++y) {
                auto* line = pixels.ptr<std::uint8_t>(y);
                std::replace(line + xs.start, line + xs.end, shade::kAbsent, bins.at<std::uint8_t>(row, column));
            }
        }
    }
}

/// The shades of keys, for grids that are too large to take a logarithm for each bin. A number may come out one step
/// too low if it lies just above that step's start.
class ShadeTable {
public:
    explicit ShadeTable(const ColorScale& scale)
    {
        BinKey high = 0;
        for (const auto& arm : {scale.positive, scale.negative}) {
            if (arm) {
                m_low = std::min(m_low, bin_key::of(arm->low > 0 ? arm->low : arm->high / shade::kRampLength / 2) &
                                            ~bin_key::kSign);
                high = std::max(high, bin_key::of(arm->high) & ~bin_key::kSign);
                m_usable = m_usable && (arm->high - arm->low > arm->high / 64 || arm->high == arm->low);
            }
        }
        if (scale.showsKinds) {
            std::tie(m_low, high) = std::pair(bin_key::of(1), bin_key::of(8));
        }
        m_low = std::min(m_low, high);
        m_shift = std::max(static_cast<int>(std::bit_width(high - m_low)) - kBits, 0);
        for (BinKey slot = 0; slot < kSlots; ++slot) {
            const double magnitude =
                bin_key::magnitudeOf(slot + 1 == kSlots ? high : std::min(m_low + (slot << m_shift), high));
            m_shades[slot] = scale.shadeOf(magnitude);
            m_shades[kSlots + slot] = scale.negative ? scale.shadeOf(-magnitude) : shade::kZero;
        }
        m_shades[kMarks] = shade::kAbsent;
        m_shades[kMarks + 1] = shade::kZero;
        m_shades[kMarks + 2] = shade::kNonFinite;
    }

    /// A narrow range needs more digits than keys have.
    bool isUsable() const { return m_usable; }

    void shadeRow(std::span<const BinKey> keys, std::uint8_t* shades) const
    {
        RecycledVector<std::uint16_t> slots(keys.size());
        findSlots(keys, m_low, m_shift, slots.data());
        lookUp(slots, m_shades.data(), shades);
    }

private:
    static constexpr int kBits = 12;
    static constexpr BinKey kSlots = 1U << kBits;
    static constexpr BinKey kMarks = 2 * kSlots;

    TENSCOPE_VECTORIZED static void findSlots(std::span<const BinKey> keys, BinKey low, int shift, std::uint16_t* slots)
    {
        for (std::size_t i = 0; i < keys.size(); ++i) {
            const BinKey magnitude = keys[i] & ~bin_key::kSign;
            const BinKey sign = keys[i] >> 31U;
            const BinKey slot = std::min((std::max(magnitude, low) - low) >> shift, kSlots - 1) + (sign * kSlots);
            slots[i] = static_cast<std::uint16_t>(
                magnitude == 0 ? kMarks + sign : (magnitude == bin_key::kNonFinite ? kMarks + 2 : slot));
        }
    }

    BinKey m_low = bin_key::kGreatest;
    int m_shift = 0;
    bool m_usable = true;
    std::array<std::uint8_t, kMarks + 3> m_shades{};
};

} // namespace

cv::Mat shadeBins(const BinGrid& grid, const ColorScale& scale)
{
    constexpr std::size_t kWorthATable = std::size_t{1} << 15U;
    cv::Mat bins(static_cast<int>(grid.rows().count()), static_cast<int>(grid.columns().count()), CV_8U);
    const auto table = bins.total() > kWorthATable ? std::make_unique<ShadeTable>(scale) : nullptr;
    const std::span<const BinKey> keys = table && table->isUsable() ? grid.keys() : std::span<const BinKey>();
    tbb::parallel_for(0, bins.rows, [&](int row) {
        auto* shades = bins.ptr<std::uint8_t>(row);
        if (!keys.empty()) {
            table->shadeRow(keys.subspan(row * grid.columns().count(), bins.cols), shades);
            return;
        }
        for (int column = 0; column < bins.cols; ++column) {
            shades[column] =
                grid.count(row, column) == 0 ? shade::kAbsent : scale.shadeOf(grid.shownNumber(row, column));
        }
    });
    return bins;
}

cv::Mat rasterize(const BinGrid& grid, const ColorScale& scale)
{
    const cv::Mat bins = shadeBins(grid, scale);
    cv::Mat pixels = enlarge(bins, grid.rows(), grid.columns());
    growLoneBins(pixels, bins, grid.rows(), grid.columns());
    return pixels;
}

} // namespace tenscope
