#pragma once

#include "core/base/Limits.h"
#include "core/platform/Column.h"
#include "core/tensor/Shape.h"

#include <array>
#include <cmath>
#include <span>
#include <vector>

namespace tenscope {

/// Consecutive entries, seen as columns that belong to someone else.
template <class IndexType, class ValueType>
struct EntrySpan {
    std::size_t order = 0;
    std::size_t size = 0;
    std::array<IndexType*, kMaxOrder> indices = {};
    ValueType* values = nullptr;
    /// Null unless the values are complex.
    ValueType* imaginary = nullptr;

    /// The entries from `begin` up to, not including, `end`.
    EntrySpan part(std::size_t begin, std::size_t end) const
    {
        EntrySpan result = *this;
        result.size = end - begin;
        result.forEachColumn([begin](auto*& column) { column += begin; });
        return result;
    }

    template <class Visit>
    void forEachColumn(const Visit& visit)
    {
        for (std::size_t mode = 0; mode < order; ++mode) {
            visit(indices[mode]);
        }
        visit(values);
        if (imaginary != nullptr) {
            visit(imaginary);
        }
    }

    EntrySpan<const IndexType, const ValueType> readOnly() const
    {
        EntrySpan<const IndexType, const ValueType> result{order, size, {}, values, imaginary};
        for (std::size_t mode = 0; mode < order; ++mode) {
            result.indices[mode] = indices[mode];
        }
        return result;
    }

    std::vector<Index> coordinate(std::size_t entry) const
    {
        std::vector<Index> result(order);
        for (std::size_t mode = 0; mode < order; ++mode) {
            result[mode] = indices[mode][entry];
        }
        return result;
    }

    bool isZero(std::size_t entry) const
    {
        return values[entry] == 0 && (imaginary == nullptr || imaginary[entry] == 0);
    }

    bool isFinite(std::size_t entry) const
    {
        return std::isfinite(values[entry]) && (imaginary == nullptr || std::isfinite(imaginary[entry]));
    }

    /// Negative, zero or positive as entry `a` lies before, at or after entry `b` in row-major order.
    int compare(std::size_t a, std::size_t b) const
    {
        for (std::size_t mode = 0; mode < order; ++mode) {
            if (indices[mode][a] != indices[mode][b]) {
                return indices[mode][a] < indices[mode][b] ? -1 : 1;
            }
        }
        return 0;
    }
};

using EntryBatch = EntrySpan<const Index, const double>;
using EntrySpace = EntrySpan<Index, double>;

/// The greatest of some indices; 0 if there are none.
Index highestOf(std::span<const Index> indices);

/// Copies all of `from` to the start of `to`. The two may overlap.
void copyEntries(const EntryBatch& from, const EntrySpace& to);

/// What one entry takes in memory.
constexpr std::size_t entryBytes(std::size_t order, bool complex)
{
    return (order * sizeof(Index)) + ((complex ? 2 : 1) * sizeof(double));
}

/// Columns for many entries, which grow in place up to their capacity.
class EntryColumns {
public:
    EntryColumns() = default;
    EntryColumns(std::size_t order, bool complex, std::size_t capacity, const std::optional<Spill>& spill = {});
    /// `next` gives each column in turn, and is told the bytes of one of its numbers.
    EntryColumns(std::size_t order, bool complex, const std::function<PageBlock(std::size_t)>& next);

    /// Makes the first `size` entries writable, and returns them.
    EntrySpace grow(std::size_t size);

    /// Puts another column in the place of that of the values.
    void replaceValues(Column<double> values) { m_values = std::move(values); }

    /// Frees all but the first `size` entries, which it returns.
    EntrySpace truncate(std::size_t size);
    /// Frees the first `size` entries, which must not be read again.
    void discard(std::size_t size);

private:
    EntrySpace first(std::size_t size);

    std::vector<Column<Index>> m_indices;
    Column<double> m_values;
    Column<double> m_imaginary;
};

/// Columns for a few entries on their way to a sink.
class EntryBuffer {
public:
    /// Room for `size` entries, valid until the next call. What was there before is lost.
    EntrySpace reset(std::size_t order, bool complex, std::size_t size);

private:
    std::vector<Index> m_indices;
    std::vector<double> m_values;
};

} // namespace tenscope
