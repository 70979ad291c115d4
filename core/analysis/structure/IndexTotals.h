#pragma once

#include "core/base/Context.h"
#include "core/tensor/SparseTensor.h"

namespace tenscope {

/// For each index of a mode, from the first that has an entry: how many entries it has, and what their finite values
/// add up to.
struct IndexTotals {
    std::vector<double> counts;
    std::vector<double> sums;
};

/// Calls `visit` with those of each mode in turn. They end at the mode's last entry, after `longest` indices, or where
/// nearly all of them would be zero. Modes that together are no longer than that share a pass over the entries.
void forEachModesTotals(const SparseTensor& tensor, std::size_t longest, const Context& context,
                        const std::function<void(const IndexTotals&)>& visit);

} // namespace tenscope
