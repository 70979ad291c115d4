#pragma once

#include "core/base/Context.h"
#include "core/tensor/Selection.h"
#include "core/tensor/SparseTensor.h"

namespace tenscope {

struct SliceCount {
    Index index;
    std::uint64_t entries;

    bool operator==(const SliceCount&) const = default;
};

/// The slices of `mode` that have entries within the selection, in order. The mode's length costs nothing.
std::vector<SliceCount> entriesPerSlice(const SparseTensor& tensor, std::size_t mode, const Selection& selection,
                                        const Context& context = {});

/// The index of `mode` that has the most entries within the selection; the first of several, and the first selected
/// where there are no entries.
Index fullestSlice(const SparseTensor& tensor, std::size_t mode, const Selection& selection,
                   const Context& context = {});

enum class Direction : std::int8_t { Backward = -1, Forward = 1 };

/// The nearest index of `mode` before or after those selected that has an entry within the rest of the selection.
std::optional<Index> nextNonEmptySlice(const SparseTensor& tensor, std::size_t mode, Selection selection,
                                       Direction direction, const Context& context = {});

} // namespace tenscope
