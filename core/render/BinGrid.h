#pragma once

#include "core/render/BinAxis.h"
#include "core/render/Quantity.h"

namespace tenscope {

/// What the entries in each bin of a plane come to. This is the one grid behind the window, the export and the
/// readout. It takes entries in batches and in any order, so it can be filled from a stream as well as a tensor.
class BinGrid {
public:
    /// Per bin, row by row.
    struct Totals {
        std::vector<std::uint64_t> counts;
        /// Only under Show::Value. NaN where a bin holds a non-finite entry.
        std::vector<double> values;
    };

    BinGrid(Plane plane, BinAxis rows, BinAxis columns, Quantity quantity);

    /// Adds the entries that are in view, on all threads. The result does not depend on how many there are.
    void add(const EntryBatch& entries, const Context& context = {});

    const Plane& plane() const { return m_plane; }
    const BinAxis& rows() const { return m_rows; }
    const BinAxis& columns() const { return m_columns; }
    const Quantity& quantity() const { return m_quantity; }

    /// The cells of all the bins, and of one.
    Selection covered() const;
    Selection cellsOf(std::size_t row, std::size_t column) const;

    std::uint64_t count(std::size_t row, std::size_t column) const { return m_totals.counts[placeOf(row, column)]; }

    std::uint64_t entries() const;

    /// The quantity in a bin that is not empty.
    double number(std::size_t row, std::size_t column) const;

    /// The number that picks its color, which differs only where the quantity evens the edges.
    double shownNumber(std::size_t row, std::size_t column) const;

private:
    std::size_t placeOf(std::size_t row, std::size_t column) const { return (row * m_columns.count()) + column; }

    Plane m_plane;
    BinAxis m_rows;
    BinAxis m_columns;
    Quantity m_quantity;
    double m_depth;
    Totals m_totals;
};

} // namespace tenscope
