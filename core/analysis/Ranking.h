#pragma once

#include "core/base/Context.h"
#include "core/tensor/Selection.h"
#include "core/tensor/SparseTensor.h"

namespace tenscope {

struct EntryOrder {
    /// A mode, or the tensor's order for the value. Complex values go by magnitude, and NaN is the greatest.
    std::size_t column = 0;
    bool descending = false;

    bool operator==(const EntryOrder&) const = default;
};

struct Ranking {
    /// The places of the first entries in the tensor. Ties keep the tensor's own order, or its reverse when descending.
    std::vector<std::size_t> places;
    /// How many entries the selection has.
    std::uint64_t total = 0;
};

/// The first `most` selected entries in an order. It takes one pass, and never sorts more than those.
Ranking rankEntries(const SparseTensor& tensor, const Selection& selection, EntryOrder order, std::size_t most,
                    const Context& context = {});

/// The place of the first selected entry in the tensor's own order. It looks no further than that.
std::optional<std::size_t> firstSelected(const SparseTensor& tensor, const Selection& selection,
                                         const Context& context = {});

} // namespace tenscope
