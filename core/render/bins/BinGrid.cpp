#include "core/render/bins/BinGrid.h"

#include "core/base/Parallel.h"
#include "core/platform/Vectorized.h"
#include "core/tensor/build/TensorMaker.h"

#include <algorithm>
#include <numeric>

namespace tenscope {
namespace {

using Totals = BinGrid::Totals;

constexpr std::uint32_t kOutsideGrid = ~std::uint32_t{0};

TENSCOPE_VECTORIZED void addBinOffsets(std::span<const Index> indices, const BinAxis& axis, std::uint32_t stride,
                                       std::uint32_t* places)
{
    const int shift = axis.shift();
    const auto first = static_cast<Index>(axis.firstBin());
    for (std::size_t i = 0; i < indices.size(); ++i) {
        places[i] += ((indices[i] >> shift) - first) * stride;
    }
}

/// Bins entries into some totals. Places are found column by column, so that the compiler can use vector instructions.
template <Fold Kind>
void binInto(BinTotals totals, const BinGrid& grid, const EntryBatch& entries, const SelectionFilter& filter,
             const Context& context)
{
    constexpr std::size_t kBlock = 4096;
    const Part part = grid.quantity().part;
    const bool plain = part == Part::Real && entries.imaginary == nullptr;
    std::array<std::uint32_t, kBlock> places{};
    for (std::size_t begin = 0; begin < entries.size; begin += kBlock) {
        context.checkpoint();
        const EntryBatch block = entries.part(begin, std::min(begin + kBlock, entries.size));
        const std::size_t size = block.size;
        std::fill_n(places.begin(), size, 0);
        if (grid.rows().count() > 1) {
            addBinOffsets({block.indices[grid.plane().rowMode], size}, grid.rows(),
                          static_cast<std::uint32_t>(grid.columns().count()), places.data());
        }
        if (grid.columns().count() > 1) {
            addBinOffsets({block.indices[grid.plane().columnMode], size}, grid.columns(), 1, places.data());
        }
        filter.markOutside(block, places.data());
        const double* values = block.values;
        for (std::size_t i = 0; i < size; ++i) {
            if (places[i] != kOutsideGrid) {
                totals.take<Kind>(places[i], 1,
                                  Kind == Fold::Count
                                      ? 0
                                      : (plain && std::isfinite(values[i]) ? values[i] : partOfEntry(block, i, part)));
            }
        }
    }
}

/// Halves the entries until each piece is just long enough to pay for a grid of its own. The pieces, and the order in
/// which their sums are added, follow from the sizes alone and not from the threads.
template <Fold Kind>
void scanInto(Totals& totals, const BinGrid& grid, const EntryBatch& entries, const SelectionFilter& filter,
              const Context& context, int depth = 0)
{
    constexpr int kMostHalvings = 4;
    const std::size_t bins = totals.counts.size();
    if (depth == kMostHalvings || entries.size <= std::max<std::size_t>(16 * bins, std::size_t{1} << 19U)) {
        binInto<Kind>(totals.view(), grid, entries, filter, context);
        return;
    }
    Totals other;
    parallelInvoke([&] { scanInto<Kind>(totals, grid, entries.part(0, entries.size / 2), filter, context, depth + 1); },
                   [&] {
                       other.resize(bins, Kind);
                       other.clear(Kind);
                       scanInto<Kind>(other, grid, entries.part(entries.size / 2, entries.size), filter, context,
                                      depth + 1);
                   });
    const BinTotals sums = totals.view();
    for (std::size_t place = 0; place < bins; ++place) {
        sums.take<Kind>(place, other.counts[place], Kind == Fold::Count ? 0 : other.values[place]);
    }
}

} // namespace

void BinGrid::Totals::resize(std::size_t bins, Fold fold)
{
    counts.resize(bins);
    values.resize(fold == Fold::Count ? 0 : bins);
}

void BinGrid::Totals::clear(IndexRange places, Fold fold)
{
    std::fill_n(counts.data() + places.begin, places.size(), 0);
    if (!values.empty()) {
        std::fill_n(values.data() + places.begin, places.size(), identityOf(fold));
    }
}

void BinGrid::Totals::clear(Fold fold)
{
    constexpr std::size_t kPiece = std::size_t{1} << 16U;
    parallelFor(std::size_t{0}, counts.size(), kPiece,
                [&](std::size_t begin) { clear({begin, std::min(begin + kPiece, counts.size())}, fold); });
}

BinGrid::BinGrid(Plane plane, BinAxis rows, BinAxis columns, Quantity quantity, Clearing clearing)
    : m_plane(std::move(plane)), m_rows(std::move(rows)), m_columns(std::move(columns)), m_quantity(quantity),
      m_depth(m_plane.depth())
{
    m_totals.resize(m_rows.count() * m_columns.count(), m_quantity.fold());
    if (clearing == Clearing::AtOnce) {
        clearIfUnset();
    }
}

void BinGrid::clearIfUnset()
{
    if (std::exchange(m_unset, false)) {
        m_totals.clear(m_quantity.fold());
    }
}

void BinGrid::add(const EntryBatch& entries, const Context& context)
{
    clearIfUnset();
    m_digest.reset();
    const SelectionFilter filter(covered(), m_plane.shape);
    withFold(m_quantity.fold(), [&]<Fold Kind>() { scanInto<Kind>(m_totals, *this, entries, filter, context); });
}

void BinGrid::add(const BinGrid& finer)
{
    clearIfUnset();
    if (finer.m_unset) {
        return;
    }
    const bool turned = finer.m_plane.rowMode != m_plane.rowMode;
    const auto offsetsOf = [](const BinAxis& fine, const BinAxis& coarse, std::size_t stride) {
        std::vector<std::optional<std::size_t>> offsets(fine.count());
        for (std::size_t bin = 0; bin < fine.count(); ++bin) {
            if (const std::uint64_t first = fine.indicesOf(bin).begin; coarse.covered().contains(first)) {
                offsets[bin] = coarse.binOf(first) * stride;
            }
        }
        return offsets;
    };
    const auto down = offsetsOf(finer.m_rows, turned ? m_columns : m_rows, turned ? 1 : m_columns.count());
    const auto across = offsetsOf(finer.m_columns, turned ? m_rows : m_columns, turned ? m_columns.count() : 1);
    m_digest.reset();
    const BinTotals totals = m_totals.view();
    withFold(m_quantity.fold(), [&]<Fold Kind>() {
        std::size_t place = 0;
        for (const auto& row : down) {
            for (const auto& column : across) {
                if (row && column && finer.m_totals.counts[place] > 0) {
                    totals.take<Kind>(*row + *column, finer.m_totals.counts[place],
                                      Kind == Fold::Count ? 0 : finer.m_totals.values[place]);
                }
                ++place;
            }
        }
    });
}

void BinGrid::fillInPatches(const std::function<void(const Patch&, BinTotals)>& fill)
{
    const auto onAxis = [](IndexRange bins, const BinAxis& axis) {
        return IndexRange{axis.firstBin() + bins.begin, axis.firstBin() + bins.end};
    };
    const bool unset = std::exchange(m_unset, false);
    m_digest = findDigest([&](const Patch& patch) {
        for (std::size_t row = patch.rows.begin; unset && row < patch.rows.end; ++row) {
            m_totals.clear({placeOf(row, patch.columns.begin), placeOf(row, patch.columns.end)}, m_quantity.fold());
        }
        const std::size_t first = placeOf(patch.rows.begin, patch.columns.begin);
        fill({onAxis(patch.rows, m_rows), onAxis(patch.columns, m_columns)},
             {&m_totals.counts[first], m_totals.values.empty() ? nullptr : &m_totals.values[first]});
    });
}

bool BinGrid::canUse(Fold fold, Part part) const
{
    return m_quantity.fold() == Fold::Count ||
           (part == m_quantity.part && (fold == m_quantity.fold() || (m_quantity.cellByCell && fold != Fold::Count)));
}

std::uint64_t BinGrid::entries() const
{
    return std::reduce(m_totals.counts.begin(), m_totals.counts.end());
}

std::uint64_t BinGrid::entriesNear(IndexRange rows, IndexRange columns) const
{
    const auto binsOf = [](const BinAxis& axis, IndexRange range) {
        const auto binAt = [&](std::uint64_t index) {
            return axis.binOf(std::clamp(index, axis.covered().begin, axis.covered().end - 1));
        };
        return IndexRange{binAt(range.begin), binAt(range.end - 1) + 1};
    };
    const IndexRange down = binsOf(m_rows, rows);
    const IndexRange across = binsOf(m_columns, columns);
    std::uint64_t total = 0;
    for (std::size_t row = down.begin; row < down.end; ++row) {
        total = std::reduce(m_totals.counts.data() + placeOf(row, across.begin),
                            m_totals.counts.data() + placeOf(row, across.end), total);
    }
    return total;
}

Selection BinGrid::covered() const
{
    return m_plane.narrowed(m_rows.covered(), m_columns.covered());
}

Selection BinGrid::cellsOf(std::size_t row, std::size_t column) const
{
    return m_plane.narrowed(m_rows.indicesOf(row), m_columns.indicesOf(column));
}

double BinGrid::shownNumber(std::size_t row, std::size_t column) const
{
    const bool evened = m_quantity.evensEdges && m_quantity.show == Show::Value;
    return number(row, column) * (evened ? m_rows.shortfallOf(row) * m_columns.shortfallOf(column) : 1);
}

double BinGrid::number(std::size_t row, std::size_t column) const
{
    const auto entries = static_cast<double>(count(row, column));
    switch (m_quantity.show) {
    case Show::Count: return entries;
    case Show::Value: return m_totals.values[placeOf(row, column)] / (m_quantity.reduce == Reduce::Mean ? entries : 1);
    case Show::Density:
        return entries / static_cast<double>(m_rows.indicesOf(row).size()) /
               static_cast<double>(m_columns.indicesOf(column).size()) / m_depth;
    default: return 1;
    }
}

TensorPtr tensorOfBins(const BinGrid& grid, const Context& context)
{
    TensorMaker maker({{grid.rows().count(), grid.columns().count()}}, 0, context);
    for (Index row = 0; row < grid.rows().count(); ++row) {
        for (Index column = 0; column < grid.columns().count(); ++column) {
            if (grid.count(row, column) > 0) {
                maker.add({row, column}, grid.number(row, column));
            }
        }
    }
    return maker.finish();
}

} // namespace tenscope
