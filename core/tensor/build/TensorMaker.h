#pragma once

#include "core/tensor/build/EntryFeed.h"
#include "core/tensor/build/TensorBuilder.h"

namespace tenscope {

/// Room for the coordinate of any tensor's cell.
using Cell = std::array<Index, kMaxOrder>;

/// Throws a LimitError unless so many entries of such a tensor fit the budget.
void requireRoomFor(const TensorInfo& info, long double entries, const Context& context);

/// Makes a tensor from entries that come one by one, in any order. Those that share a cell are summed.
class TensorMaker {
public:
    /// Throws a LimitError at once if `expected` entries would not fit the budget.
    TensorMaker(TensorInfo info, long double expected, Context context);

    void add(const Cell& cell, double value, double imaginary = 0) { m_feed.add(cell.data(), value, imaginary); }
    TensorPtr finish();

private:
    TensorInfo m_info;
    Context m_context;
    TensorBuilder m_builder;
    EntryFeed m_feed;
};

/// Calls `visit(cell, value, imaginary)` for each entry, in order. It may change the cell.
template <class Visit>
void forEachEntry(const EntryBatch& entries, const Context& context, const Visit& visit)
{
    Cell cell{};
    for (std::size_t i = 0; i < entries.size; ++i) {
        if (i % 16384 == 0) {
            context.checkpoint();
            context.reportProgress(static_cast<double>(i) / static_cast<double>(entries.size));
        }
        for (std::size_t mode = 0; mode < entries.order; ++mode) {
            cell[mode] = entries.indices[mode][i];
        }
        visit(cell, entries.values[i], entries.imaginary != nullptr ? entries.imaginary[i] : 0);
    }
}

/// Moves on to the next cell of a box in row-major order. After the last, returns false and stands at the first.
bool advanceInBox(Cell& cell, std::span<const IndexRange> box);

} // namespace tenscope
