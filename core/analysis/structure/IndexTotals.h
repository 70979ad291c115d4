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

/// Those of each mode, from one pass over the entries. They end at the mode's last entry, after `longest` indices, or
/// where nearly all of them would be zero.
std::vector<IndexTotals> indexTotalsOf(const SparseTensor& tensor, std::size_t longest, const Context& context);

} // namespace tenscope
