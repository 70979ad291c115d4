#pragma once

#include "core/ops/order/Orderings.h"
#include "core/ops/order/Renumbering.h"

// Orderings that need no search. Where no mode is chosen, a square matrix's rows and columns get the same order, by
// their entries or sums together.
namespace tenscope {

/// See sortMode(). Where no mode is chosen, those without labels are not sorted by label.
TensorPtr sortModes(const SparseTensor& tensor, const ChosenModes& modes, SortKey key, const Context& context);

TensorPtr shuffleModes(const SparseTensor& tensor, const ChosenModes& modes, std::uint64_t seed,
                       const Context& context);

} // namespace tenscope
