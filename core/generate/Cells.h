#pragma once

#include "core/base/Context.h"
#include "core/generate/RandomStream.h"
#include "core/tensor/build/EntrySink.h"

#include <functional>

// Ways to choose cells, which the generators share. Their time follows the cells chosen, not those there are.
namespace tenscope {

using Cell = std::array<Index, kMaxOrder>;

/// The cells that one task has chosen.
class CellList {
public:
    void reset(std::size_t order);

    void add(const Cell& cell, double value = 1)
    {
        for (std::size_t mode = 0; mode < m_indices.size(); ++mode) {
            m_indices[mode].push_back(cell[mode]);
        }
        m_values.push_back(value);
    }

    EntryBatch batch() const;

private:
    std::vector<std::vector<Index>> m_indices;
    std::vector<double> m_values;
};

/// Numbers a shape's cells row by row. Where even 120 bits cannot, it numbers the leading modes and draws the others:
/// among that many, no tensor that fits a computer would have two entries share the leading indices.
class CellNumbering {
public:
    CellNumbering(const Shape& shape, const RandomStream& random);

    Wide count() const { return m_count; }
    Cell cellAt(Wide number) const;

private:
    Shape m_shape;
    RandomStream m_random;
    std::size_t m_numberedModes = 0;
    Wide m_count = 1;
};

/// Begins the sink, and gives it what `choose` adds for each number below `count`, working on all threads.
void emitCells(std::size_t order, std::uint64_t count, const std::function<void(std::uint64_t, CellList&)>& choose,
               EntrySink& sink, const Context& context);

/// The same for each cell of `grid`, in order and with that chance. `expand` adds about `weight` cells for one.
void emitByChance(const Shape& grid, double chance, double weight, const RandomStream& random,
                  const std::function<void(const Cell&, CellList&)>& expand, EntrySink& sink, const Context& context);

/// A count that may be beyond a double, as a figure for an estimate.
double asEstimate(long double count);

} // namespace tenscope
