#pragma once

#include "core/analysis/structure/RankedEntries.h"

namespace tenscope {

/// The Lexi-Order of Li, Uçar, Çatalyürek, Sun, Barker and Vuduc (ICS 2019). Each of the modes in turn is sorted by the
/// patterns of its slices, read as words in the current order of the other modes; and that is repeated a few times.
/// Returns the ranks of every mode in their new order.
std::vector<std::vector<Index>> lexiOrders(const IndexColumns& entries, std::span<const std::size_t> modes,
                                           const Context& context);

} // namespace tenscope
