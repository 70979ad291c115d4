#include "core/render/color/Raster.h"

#include "core/base/Parallel.h"
#include "core/platform/ByteLookUp.h"
#include "core/platform/Vectorized.h"

#include <opencv2/core.hpp>

#include <cstring>
#include <numeric>

namespace tenscope {
namespace {

/// cv::resize would space the bins evenly, and could drop a narrow one at the edge.
cv::Mat enlarge(const cv::Mat& bins, const BinAxis& rows, const BinAxis& columns)
{
    cv::Mat pixels(rows.edge(rows.count()), columns.edge(columns.count()), CV_8U);
    std::vector<std::uint16_t> binOfPixel(pixels.cols);
    for (std::size_t bin = 0; bin < columns.count(); ++bin) {
        std::fill(binOfPixel.begin() + columns.edge(bin), binOfPixel.begin() + columns.edge(bin + 1), bin);
    }
    const ByteStretcher stretcher(std::move(binOfPixel));
    parallelFor(0, bins.rows, [&](int row) {
        auto* line = pixels.ptr<std::uint8_t>(rows.edge(row));
        stretcher.stretch(bins.ptr<std::uint8_t>(row), line);
        for (int y = rows.edge(row) + 1; y < rows.edge(row + 1); ++y) {
            std::copy_n(line, pixels.cols, pixels.ptr<std::uint8_t>(y));
        }
    });
    return pixels;
}

/// Adds 1 for each bin that is filled.
TENSCOPE_VECTORIZED void addFilled(std::span<const std::uint8_t> shades, std::uint8_t* counts)
{
    for (std::size_t i = 0; i < shades.size(); ++i) {
        counts[i] += static_cast<std::uint8_t>(shades[i] != shade::kAbsent);
    }
}

/// Writes 1 for each filled bin whose five counts come to no more than 2.
TENSCOPE_VECTORIZED void markLone(std::span<const std::uint8_t> shades, const std::uint8_t* counts, std::uint8_t* marks)
{
    for (std::size_t i = 0; i < shades.size(); ++i) {
        const auto near =
            static_cast<std::uint8_t>(counts[i] + counts[i + 1] + counts[i + 2] + counts[i + 3] + counts[i + 4]);
        marks[i] = (near <= 2 ? 1 : 0) & (shades[i] != shade::kAbsent ? 1 : 0);
    }
}

/// The columns of a row's lone bins: those with at most one other among the 5 x 5 around them.
std::vector<int> loneBinsOf(const cv::Mat& bins, int row)
{
    constexpr int kReach = 2;
    const auto lineOf = [&](int y) { return std::span(bins.ptr<std::uint8_t>(y), bins.cols); };
    std::vector<std::uint8_t> counts(bins.cols + (2 * kReach));
    for (int y = std::max(row - kReach, 0); y <= std::min(row + kReach, bins.rows - 1); ++y) {
        addFilled(lineOf(y), &counts[kReach]);
    }
    std::vector<std::uint8_t> marks(bins.cols + 1);
    markLone(lineOf(row), counts.data(), marks.data());
    marks.back() = 1;
    std::vector<int> columns;
    for (int column = 0;; ++column) {
        const void* next = std::memchr(&marks[column], 1, marks.size() - column);
        column = static_cast<int>(static_cast<const std::uint8_t*>(next) - marks.data());
        if (column == bins.cols) {
            return columns;
        }
        columns.push_back(column);
    }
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
void growLoneBins(cv::Mat& pixels, const cv::Mat& bins, const BinGrid& grid)
{
    constexpr int kGrownSide = 3;
    const BinAxis& rows = grid.rows();
    const BinAxis& columns = grid.columns();
    if (std::max(rows.pixelsPerBin(), columns.pixelsPerBin()) >= kGrownSide || !isThin(pixels)) {
        return;
    }
    // At the border the square moves inward, where it would otherwise be cut.
    const auto around = [](const BinAxis& axis, int bin) {
        const int length = axis.edge(axis.count());
        const int first = std::max(std::min(((axis.edge(bin) + axis.edge(bin + 1)) / 2) - 1, length - kGrownSide), 0);
        return cv::Range(first, std::min(first + kGrownSide, length));
    };
    const std::vector<std::uint64_t>& rowCounts = grid.digest().rowCounts;
    std::vector<std::vector<int>> lone(bins.rows);
    parallelFor(0, bins.rows, [&](int row) {
        if (rowCounts[row] > 0) {
            lone[row] = loneBinsOf(bins, row);
        }
    });
    // So many that they would be a texture need no help, and would outweigh the denser parts, which do not grow.
    constexpr std::size_t kFewBins = 64;
    const std::size_t count =
        std::transform_reduce(lone.begin(), lone.end(), std::size_t{0}, std::plus(), std::ranges::size);
    if (count > kFewBins && 50 * count * kGrownSide * kGrownSide > pixels.total()) {
        return;
    }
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
            std::tie(m_low, high) = std::pair(bin_key::of(1), bin_key::of(16));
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
        std::array<std::uint16_t, 256> slots{};
        for (std::size_t begin = 0; begin < keys.size(); begin += slots.size()) {
            const auto run = keys.subspan(begin, std::min(slots.size(), keys.size() - begin));
            findSlots(run, m_low, m_shift, slots.data());
            lookUp(std::span(slots).first(run.size()), m_shades.data(), shades + begin);
        }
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
    const BinGrid::Digest& digest = grid.digest();
    parallelFor(0, bins.rows, [&](int row) {
        auto* shades = bins.ptr<std::uint8_t>(row);
        if (digest.rowCounts[row] == 0) {
            std::fill_n(shades, bins.cols, shade::kAbsent);
        } else if (table && table->isUsable()) {
            table->shadeRow(std::span(digest.keys).subspan(row * grid.columns().count(), bins.cols), shades);
        } else {
            for (int column = 0; column < bins.cols; ++column) {
                shades[column] =
                    grid.count(row, column) == 0 ? shade::kAbsent : scale.shadeOf(grid.shownNumber(row, column));
            }
        }
    });
    return bins;
}

cv::Mat rasterize(const BinGrid& grid, const ColorScale& scale)
{
    const cv::Mat bins = shadeBins(grid, scale);
    cv::Mat pixels = enlarge(bins, grid.rows(), grid.columns());
    growLoneBins(pixels, bins, grid);
    return pixels;
}

} // namespace tenscope
