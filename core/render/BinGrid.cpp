#include "core/render/BinGrid.h"

#include <tbb/blocked_range.h>
#include <tbb/parallel_reduce.h>

#include <algorithm>
#include <numeric>

namespace tenscope {
namespace {

using Totals = BinGrid::Totals;

/// Takes `value` into a bin's total. A NaN on either side wins, which is how a non-finite entry marks its bin.
template <Reduce Kind>
double reduced(double total, double value)
{
    if constexpr (Kind == Reduce::Sum) {
        return total + value;
    } else if constexpr (Kind == Reduce::Min) {
        return value < total || std::isnan(value) ? value : total;
    } else if constexpr (Kind == Reduce::Max) {
        return value > total || std::isnan(value) ? value : total;
    } else {
        // Of -3 and 3, the positive wins whichever comes first.
        const bool farther = std::abs(value) > std::abs(total) || (value == -total && value > 0);
        return farther || std::isnan(value) ? value : total;
    }
}

/// Bins a run of entries into totals of its own. Auto stands for counting alone.
template <Reduce Kind>
class BinScan {
public:
    BinScan(const BinGrid& grid, const EntryBatch& entries, const SelectionFilter& filter, const Context& context)
        : m_grid(grid), m_entries(entries), m_filter(filter), m_context(context), m_part(grid.quantity().part)
    {
    }

    BinScan(const BinScan& other, tbb::split /*unused*/)
        : BinScan(other.m_grid, other.m_entries, other.m_filter, other.m_context)
    {
    }

    void operator()(const tbb::blocked_range<std::size_t>& range)
    {
        constexpr std::size_t kBlock = 4096;
        allocate();
        std::array<std::uint32_t, kBlock> places{};
        for (std::size_t begin = range.begin(); begin < range.end(); begin += kBlock) {
            m_context.checkpoint();
            const EntryBatch block = m_entries.part(begin, std::min(begin + kBlock, range.end()));
            locate(block, places.data());
            for (std::size_t i = 0; i < block.size; ++i) {
                if (places[i] != kOutside) {
                    take(places[i], 1, Kind == Reduce::Auto ? 0 : shownValue(block, i));
                }
            }
        }
    }

    void join(const BinScan& other) { merge(other.totals); }

    void merge(const Totals& other)
    {
        for (std::size_t place = 0; place < other.counts.size(); ++place) {
            if (other.counts[place] != 0) {
                take(place, other.counts[place], Kind == Reduce::Auto ? 0 : other.values[place]);
            }
        }
    }

    Totals totals;

private:
    static constexpr std::uint32_t kOutside = ~std::uint32_t{0};

    double shownValue(const EntryBatch& block, std::size_t i) const
    {
        if (!block.isFinite(i)) {
            return NAN;
        }
        switch (m_part) {
        case Part::Imaginary: return valueOf(block, i).imag();
        case Part::Magnitude: return std::abs(valueOf(block, i));
        case Part::Phase: return std::arg(valueOf(block, i));
        default: return block.values[i];
        }
    }

    void allocate()
    {
        totals.counts.resize(m_grid.rows().count() * m_grid.columns().count());
        totals.values.resize(Kind == Reduce::Auto ? 0 : totals.counts.size());
    }

    /// Column by column, so that the compiler can use vector instructions.
    void locate(const EntryBatch& block, std::uint32_t* places) const
    {
        std::fill_n(places, block.size, 0);
        const auto addAxis = [&](const BinAxis& axis, std::size_t mode, std::uint32_t stride) {
            if (axis.count() == 1) {
                return;
            }
            const Index* indices = block.indices[mode];
            const int shift = axis.shift();
            const auto first = static_cast<Index>(axis.covered().begin >> shift);
            for (std::size_t i = 0; i < block.size; ++i) {
                places[i] += ((indices[i] >> shift) - first) * stride;
            }
        };
        addAxis(m_grid.rows(), m_grid.plane().rowMode, static_cast<std::uint32_t>(m_grid.columns().count()));
        addAxis(m_grid.columns(), m_grid.plane().columnMode, 1);
        m_filter.markOutside(block, places);
    }

    void take(std::size_t place, std::uint64_t count, double value)
    {
        if constexpr (Kind != Reduce::Auto) {
            totals.values[place] = totals.counts[place] == 0 ? value : reduced<Kind>(totals.values[place], value);
        }
        totals.counts[place] += count;
    }

    const BinGrid& m_grid;
    const EntryBatch& m_entries;
    const SelectionFilter& m_filter;
    const Context& m_context;
    Part m_part;
};

template <Reduce Kind>
void scanInto(Totals& totals, const BinGrid& grid, const EntryBatch& entries, const Context& context)
{
    const SelectionFilter filter(grid.covered(), grid.plane().shape);
    BinScan<Kind> scan(grid, entries, filter, context);
    scan.totals = std::move(totals);
    // Each piece has a grid of its own, so it must be long enough to pay for that. The pieces, and the order in which
    // their sums are added, follow from the sizes alone and not from the threads.
    const std::size_t piece = std::max<std::size_t>(16 * scan.totals.counts.size(), std::size_t{1} << 19U);
    tbb::parallel_deterministic_reduce(tbb::blocked_range<std::size_t>(0, entries.size, piece), scan);
    totals = std::move(scan.totals);
}

} // namespace

BinGrid::BinGrid(Plane plane, BinAxis rows, BinAxis columns, Quantity quantity)
    : m_plane(std::move(plane)), m_rows(std::move(rows)), m_columns(std::move(columns)), m_quantity(quantity),
      m_depth(m_plane.depth())
{
    m_totals.counts.resize(m_rows.count() * m_columns.count());
}

void BinGrid::add(const EntryBatch& entries, const Context& context)
{
    switch (m_quantity.show == Show::Value ? m_quantity.reduce : Reduce::Auto) {
    case Reduce::Auto: scanInto<Reduce::Auto>(m_totals, *this, entries, context); break;
    case Reduce::Sum:
    case Reduce::Mean: scanInto<Reduce::Sum>(m_totals, *this, entries, context); break;
    case Reduce::Min: scanInto<Reduce::Min>(m_totals, *this, entries, context); break;
    case Reduce::Max: scanInto<Reduce::Max>(m_totals, *this, entries, context); break;
    case Reduce::AbsMax: scanInto<Reduce::AbsMax>(m_totals, *this, entries, context); break;
    }
}

std::uint64_t BinGrid::entries() const
{
    return std::reduce(m_totals.counts.begin(), m_totals.counts.end());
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
    const auto shortfall = [](const BinAxis& axis, std::size_t bin) {
        const std::uint64_t whole = std::min(std::uint64_t{1} << axis.shift(), axis.covered().size());
        return static_cast<double>(whole) / static_cast<double>(axis.indicesOf(bin).size());
    };
    const bool evened = m_quantity.evensEdges && m_quantity.show == Show::Value;
    return number(row, column) * (evened ? shortfall(m_rows, row) * shortfall(m_columns, column) : 1);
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

} // namespace tenscope
