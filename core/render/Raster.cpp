#include "core/render/Raster.h"

#include <opencv2/imgproc.hpp>
#include <tbb/parallel_for.h>

namespace tenscope {
namespace {

/// cv::resize would space the bins evenly, and could drop a narrow one at the edge.
cv::Mat enlarge(const cv::Mat& bins, const BinAxis& rows, const BinAxis& columns)
{
    cv::Mat pixels(rows.edge(rows.count()), columns.edge(columns.count()), CV_8U);
    std::vector<std::size_t> binOfPixel(pixels.cols);
    for (int x = 0; x < pixels.cols; ++x) {
        binOfPixel[x] = columns.binAtPixel(x);
    }
    tbb::parallel_for(0, bins.rows, [&](int row) {
        const auto* shades = bins.ptr<std::uint8_t>(row);
        auto* line = pixels.ptr<std::uint8_t>(rows.edge(row));
        std::ranges::transform(binOfPixel, line, [&](std::size_t column) { return shades[column]; });
        for (int y = rows.edge(row) + 1; y < rows.edge(row + 1); ++y) {
            std::copy_n(line, pixels.cols, pixels.ptr<std::uint8_t>(y));
        }
    });
    return pixels;
}

/// Neighbors are counted in bins. Counted in pixels, a bin that rounding made 2 x 2 would stay smaller than its peers.
void growLoneBins(cv::Mat& pixels, const cv::Mat& bins, const BinAxis& rows, const BinAxis& columns)
{
    constexpr int kGrownSide = 3;
    if (std::max(rows.pixelsPerBin(), columns.pixelsPerBin()) >= kGrownSide ||
        cv::countNonZero(pixels) >= 0.05 * static_cast<double>(pixels.total())) {
        return;
    }
    const cv::Mat filled = cv::min(bins, 1);
    cv::Mat neighbors;
    cv::boxFilter(filled, neighbors, -1, {5, 5}, {-1, -1}, false, cv::BORDER_CONSTANT);
    std::vector<cv::Point> lone;
    cv::findNonZero((neighbors <= 2) & filled, lone);
    // At the border the square moves inward, where it would otherwise be cut.
    const auto around = [](const BinAxis& axis, int bin) {
        const int length = axis.edge(axis.count());
        const int first = std::max(std::min(((axis.edge(bin) + axis.edge(bin + 1)) / 2) - 1, length - kGrownSide), 0);
        return cv::Range(first, std::min(first + kGrownSide, length));
    };
    for (const cv::Point& bin : lone) {
        const cv::Range ys = around(rows, bin.y);
        const cv::Range xs = around(columns, bin.x);
        for (int y = ys.start; y < ys.end; ++y) {
            auto* line = pixels.ptr<std::uint8_t>(y);
            std::replace(line + xs.start, line + xs.end, shade::kAbsent, bins.at<std::uint8_t>(bin));
        }
    }
}

} // namespace

cv::Mat shadeBins(const BinGrid& grid, const ColorScale& scale)
{
    cv::Mat bins(static_cast<int>(grid.rows().count()), static_cast<int>(grid.columns().count()), CV_8U);
    tbb::parallel_for(0, bins.rows, [&](int row) {
        auto* shades = bins.ptr<std::uint8_t>(row);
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
