#include "core/render/index/TileIndex.h"

#include <atomic>

namespace tenscope {

/// Fills a patch of a grid.
template <class Point, Fold Kind>
class TileReader {
public:
    TileReader(const TileIndex& index, const BinGrid& grid, BinTotals totals, const BinGrid::Patch& patch)
        : m_index(index), m_layer(index.m_key.layerOf(grid.plane())), m_rowShift(grid.rows().shift()),
          m_columnShift(grid.columns().shift()), m_rows(patch.rows), m_columns(patch.columns),
          m_stride(grid.columns().count()), m_totals(totals)
    {
    }

    std::uint64_t read(const tiles::Node& node) const
    {
        const tiles::Level& level = m_index.m_levels[node.depth];
        const auto [layer, row, column] = node.corner;
        const auto meets = [](std::uint64_t first, int bits, int shift, IndexRange bins) {
            return first >> shift < bins.end && (first + (std::uint64_t{1} << bits) - 1) >> shift >= bins.begin;
        };
        if (!meets(layer, level.layerBits, 0, IndexRange::only(m_layer)) ||
            !meets(row, level.rowBits, m_rowShift, m_rows) ||
            !meets(column, level.columnBits, m_columnShift, m_columns)) {
            return 0;
        }
        const int rowCell = level.rowBits - tiles::kSummaryBits;
        const int columnCell = level.columnBits - tiles::kSummaryBits;
        if (node.cells.size() > 0 && rowCell <= m_rowShift && columnCell <= m_columnShift) {
            readCells(node.cells, {row >> rowCell, m_rowShift - rowCell},
                      {column >> columnCell, m_columnShift - columnCell});
            return node.cells.size();
        }
        if (node.children.empty()) {
            readPoints(node.points);
            return node.points.size();
        }
        std::uint64_t visits = 0;
        for (const tiles::Node& child : node.children) {
            visits += read(child);
        }
        return visits;
    }

private:
    using SummaryCell = tiles::Record<false, Point::kValued>;

    // These two work on copies of the members, which the stores to the totals could otherwise change.
    void readPoints(IndexRange range) const
    {
        const TileReader self = *this;
        const std::uint64_t height = m_rows.size();
        const std::uint64_t width = m_columns.size();
        for (const Point& point :
             std::span(reinterpret_cast<const Point*>(m_index.m_points.data()) + range.begin, range.size())) {
            const std::uint64_t row = (std::uint64_t{point.words[0]} >> self.m_rowShift) - self.m_rows.begin;
            const std::uint64_t column = (std::uint64_t{point.words[1]} >> self.m_columnShift) - self.m_columns.begin;
            if (row < height && column < width && point.layer() == self.m_layer) {
                self.m_totals.template take<Kind>((row * self.m_stride) + column, 1, point.value());
            }
        }
    }

    /// Along each axis: the number of the node's first cell, and the shift from cells to bins.
    void readCells(IndexRange range, std::pair<std::uint64_t, int> down, std::pair<std::uint64_t, int> across) const
    {
        constexpr std::int32_t kOutside = -(1 << 30);
        const auto offsetsOf = [](std::pair<std::uint64_t, int> cells, IndexRange bins, std::uint64_t stride) {
            std::array<std::int32_t, tiles::kSummarySide> offsets{};
            for (std::size_t k = 0; k < offsets.size(); ++k) {
                const std::uint64_t bin = (cells.first + k) >> cells.second;
                offsets[k] = bins.contains(bin) ? static_cast<std::int32_t>((bin - bins.begin) * stride) : kOutside;
            }
            return offsets;
        };
        const auto rows = offsetsOf(down, m_rows, m_stride);
        const auto columns = offsetsOf(across, m_columns, 1);
        const BinTotals totals = m_totals;
        for (const SummaryCell& cell :
             std::span(reinterpret_cast<const SummaryCell*>(m_index.m_cells.data()) + range.begin, range.size())) {
            const std::int32_t place =
                rows[cell.words[0] / tiles::kSummarySide] + columns[cell.words[0] % tiles::kSummarySide];
            if (place >= 0) {
                totals.take<Kind>(place, cell.words[1], cell.value());
            }
        }
    }

    const TileIndex& m_index;
    std::uint64_t m_layer;
    int m_rowShift;
    int m_columnShift;
    IndexRange m_rows;
    IndexRange m_columns;
    std::uint64_t m_stride;
    BinTotals m_totals;
};

TileKey TileKey::of(const BinGrid& grid)
{
    const Plane& plane = grid.plane();
    const Fold fold = grid.quantity().fold();
    const double skew = grid.rows().shift() - grid.columns().shift() -
                        std::log2(grid.rows().pixelsPerBin() / grid.columns().pixelsPerBin());
    TileKey key{plane.rowMode,
                plane.columnMode,
                {},
                plane.selection,
                fold,
                fold == Fold::Count ? Part::Real : grid.quantity().part,
                std::clamp(static_cast<int>(std::lround(skew)), -30, 30)};
    long double layers = 1;
    for (std::size_t mode = plane.shape.order(); mode-- > 0;) {
        if (mode != plane.rowMode && mode != plane.columnMode && plane.selection[mode].size() == 1 &&
            plane.shape[mode] > 1 && layers * plane.shape[mode] <= kMaxModeSize) {
            layers *= plane.shape[mode];
            key.layerModes.push_back(mode);
            key.selection[mode] = {0, plane.shape[mode]};
        }
    }
    return key;
}

bool TileKey::serves(const BinGrid& grid) const
{
    const TileKey wanted = of(grid);
    return rowMode == wanted.rowMode && columnMode == wanted.columnMode && layerModes == wanted.layerModes &&
           selection == wanted.selection && grid.canUse(fold, part);
}

std::uint64_t TileKey::layerOf(const Plane& plane) const
{
    std::uint64_t layer = 0;
    for (const std::size_t mode : layerModes) {
        layer = (layer * plane.shape[mode]) + plane.selection[mode].begin;
    }
    return layer;
}

std::uint64_t TileIndex::fill(BinGrid& grid) const
{
    // Patches end where nodes do, so each summary is read once, and each bin has one writer.
    static_assert(BinGrid::Patch::kHeight % tiles::kSummarySide == 0 &&
                  BinGrid::Patch::kWidth % tiles::kSummarySide == 0);
    std::atomic<std::uint64_t> visits = 0;
    tiles::withRecord(!m_key.layerModes.empty(), m_key.fold != Fold::Count, [&]<class Point>(Point) {
        withFold(grid.quantity().fold(), [&]<Fold Kind>() {
            if constexpr (Point::kValued || Kind == Fold::Count) {
                grid.fillInPatches([&](const BinGrid::Patch& patch, BinTotals totals) {
                    visits += TileReader<Point, Kind>(*this, grid, totals, patch).read(m_root);
                });
            }
        });
    });
    return visits;
}

} // namespace tenscope
