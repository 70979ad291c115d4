#pragma once

#include "core/base/Context.h"
#include "core/tensor/SparseTensor.h"

namespace tenscope {

/// The indices of a mode that have entries, rising. An index's rank is its place among them. Nothing here grows with
/// the mode's length.
class UsedIndices {
public:
    /// Those that occur in any of the columns, and that are all below `length`.
    UsedIndices(const std::vector<std::span<const Index>>& columns, std::uint64_t length, const Context& context);
    /// All indices below `length`.
    explicit UsedIndices(std::size_t length) : m_size(length) {}

    std::size_t size() const { return m_size; }
    /// Whether each index is its own rank.
    bool hasNoGaps() const { return m_indices.empty(); }
    Index operator[](std::size_t rank) const { return hasNoGaps() ? static_cast<Index>(rank) : m_indices[rank]; }

    /// The number of used indices below this one, which is the rank of a used one.
    Index rankOf(Index index) const;
    bool contains(Index index) const { return rankOf(index) < size() && (*this)[rankOf(index)] == index; }

    /// The index that has so many unused ones before it, and is unused itself.
    Index unused(std::uint64_t before) const;

private:
    std::size_t m_size = 0;
    std::vector<Index> m_indices;
    /// The first rank of each run of 2^m_shift indices.
    std::vector<Index> m_firstRanks;
    int m_shift = 0;
};

using UsedPtr = std::shared_ptr<const UsedIndices>;

/// Of the indices that any of these equally long modes uses.
UsedPtr usedIn(const SparseTensor& tensor, const std::vector<std::size_t>& modes, const Context& context);

bool isSquareMatrix(const Shape& shape);

/// The positions of some entries, with a column of small numbers for each mode.
struct IndexColumns {
    std::vector<std::span<const Index>> columns;
    /// Each column's numbers are below its length.
    std::vector<std::size_t> lengths;
    /// Holds the columns that are not borrowed.
    std::vector<Column<Index>> storage;

    std::size_t order() const { return columns.size(); }
    std::size_t size() const { return columns.front().size(); }

    /// Adds a column of its own, for the caller to fill.
    std::span<Index> addColumn(std::size_t size, std::size_t length, const Context& context);

    /// The number of entries for each of a mode's numbers.
    std::vector<double> countsOf(std::size_t mode, const Context& context) const;
};

/// A tensor's entries, with ranks in place of indices. The tensor must outlive it.
struct RankedEntries : IndexColumns {
    /// Whether the rows and the columns of a square matrix share their ranks, as the vertices of a graph do.
    enum class Square : std::uint8_t { Together, Apart };

    RankedEntries(const SparseTensor& tensor, Square square, const Context& context);

    bool areTogether;
    std::vector<UsedPtr> used;
    /// The ranks of all modes are numbered in turn as vertices. This holds each mode's first.
    std::vector<Index> firstVertices;
    std::size_t vertices = 0;
};

} // namespace tenscope
