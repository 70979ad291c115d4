#pragma once

#include "core/base/Context.h"
#include "core/generate/like/Dealer.h"
#include "core/generate/like/TupleGroups.h"

#include <map>

namespace tenscope {

/// The cells of a look-alike's entries, while they are settled.
struct DealtCells {
    struct Mode {
        /// The entries of each slice.
        Grouping slices = {};
        /// Of each slice.
        std::vector<Index> indices = {};
        std::vector<std::uint32_t> bins = {};
    };

    /// Some entries that follow each other, and the cells that they should keep to.
    struct Block {
        IndexRange entries;
        std::vector<IndexRange> box;
    };

    Shape shape;
    std::size_t count;
    /// The one that is dealt last.
    std::size_t lastMode;
    /// One entry after the other.
    std::vector<Index> coordinates = std::vector<Index>(count * shape.order());
    std::vector<Mode> modes = std::vector<Mode>(shape.order());
    std::vector<Block> blocks = {};

    std::span<Index> cellOf(std::size_t entry)
    {
        return std::span(coordinates).subspan(entry * shape.order(), shape.order());
    }
};

/// Moves the entries that share a cell: within their block if it has room, else to another, or else anywhere. Other
/// entries then move so that the slices get their sizes back. Returns how many shared a cell.
std::size_t separateDuplicates(DealtCells& cells, Dealer& dealer, const Context& context);

/// Swaps indices between entries of the same bin, which keeps the grid and the slices' sizes, until each subset of
/// modes has about the number of distinct tuples that `wanted` gives for it, or the effort is spent. Bit k stands for
/// mode k.
void balanceTuples(DealtCells& cells, const std::map<std::uint32_t, double>& wanted, Dealer& dealer,
                   const Context& context);

} // namespace tenscope
