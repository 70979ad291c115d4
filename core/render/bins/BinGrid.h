#pragma once

#include "core/base/Context.h"
#include "core/platform/Recycled.h"
#include "core/render/bins/BinAxis.h"
#include "core/render/bins/Fold.h"
#include "core/render/bins/KeyTally.h"
#include "core/render/bins/Quantity.h"
#include "core/render/view/Plane.h"

namespace tenscope {

/// What the entries in each bin of a plane come to. This is the one grid behind the window, the export and the
/// readout. It takes entries in batches and in any order, so it can be filled from a stream as well as a tensor.
class BinGrid {
public:
    /// Per bin, row by row.
    struct Totals {
        RecycledVector<std::uint64_t> counts;
        /// Only under Show::Value. NaN where a bin holds a non-finite entry.
        RecycledVector<double> values;

        void resize(std::size_t bins, Fold fold);
        void clear(IndexRange places, Fold fold);
        void clear(Fold fold);
        BinTotals view() { return {counts.data(), values.data()}; }
    };

    /// What a picture needs of all the bins, found in one pass.
    struct Digest {
        /// The key of each bin's shown number, row by row.
        RecycledVector<BinKey> keys;
        KeyTally tally;
        /// The entries in each row, and in each column.
        std::vector<std::uint64_t> rowCounts;
        std::vector<std::uint64_t> columnCounts;
    };

    /// Few enough bins to stay in a core's cache.
    struct Patch {
        static constexpr std::size_t kHeight = 64;
        static constexpr std::size_t kWidth = 512;

        IndexRange rows;
        IndexRange columns;
    };

    /// Bins that are cleared just before they are filled stay in the cache for it. Such a grid may be read only once
    /// something was added, or after clearIfUnset().
    enum class Clearing : std::uint8_t { AtOnce, WhenFilled };

    BinGrid(Plane plane, BinAxis rows, BinAxis columns, Quantity quantity, Clearing clearing = Clearing::AtOnce);
    void clearIfUnset();

    /// Adds the entries that are in view, on all threads. The result does not depend on how many there are.
    void add(const EntryBatch& entries, const Context& context = {});
    /// Adds what a grid of the same modes has within this one's bins, which must be no smaller.
    void add(const BinGrid& finer);
    /// For those who know a quicker way to fill it. All threads get patches, whose bins are numbered as on the whole
    /// axes and cut at multiples of a patch's sides, with the grid's totals from the patch's first bin on.
    void fillInPatches(const std::function<void(const Patch&, BinTotals)>& fill);

    const Plane& plane() const { return m_plane; }
    const BinAxis& rows() const { return m_rows; }
    const BinAxis& columns() const { return m_columns; }
    const Quantity& quantity() const { return m_quantity; }
    const Totals& totals() const { return m_totals; }
    /// The cells of all the bins, and of one.
    Selection covered() const;
    Selection cellsOf(std::size_t row, std::size_t column) const;
    /// Whether totals of that kind, over these entries, are all that it needs.
    bool canUse(Fold fold, Part part) const;

    std::uint64_t count(std::size_t row, std::size_t column) const { return m_totals.counts[placeOf(row, column)]; }
    std::uint64_t entries() const;
    /// The number of entries in the bins that reach into these rows and columns.
    std::uint64_t entriesNear(IndexRange rows, IndexRange columns) const;
    /// The quantity in a bin that is not empty.
    double number(std::size_t row, std::size_t column) const;
    /// The number that picks its color, which differs only where the quantity evens the edges.
    double shownNumber(std::size_t row, std::size_t column) const;
    /// The first call may work it out, and must not be shared between threads.
    const Digest& digest() const;

private:
    std::size_t placeOf(std::size_t row, std::size_t column) const { return (row * m_columns.count()) + column; }
    /// Each patch is handed to `prepare` first, with its bins numbered as in the grid.
    Digest findDigest(const std::function<void(const Patch&)>& prepare) const;
    void findKeys(std::size_t row, IndexRange columns, BinKey* keys) const;

    Plane m_plane;
    BinAxis m_rows;
    BinAxis m_columns;
    Quantity m_quantity;
    double m_depth;
    Totals m_totals;
    bool m_unset = true;
    mutable std::optional<Digest> m_digest;
};

/// A matrix with a cell for each of a grid's bins, which holds its number; an empty bin is absent.
TensorPtr tensorOfBins(const BinGrid& grid, const Context& context);

} // namespace tenscope
