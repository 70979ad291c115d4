#pragma once

#include "core/ops/order/cluster/BlockModel.h"

namespace tenscope {

/// The groups of each mode in the order in which to show them. Groups that are much alike are neighbors. Beyond that,
/// those of the other modes follow the first mode's, so that dense blocks gather on the diagonal.
std::vector<std::vector<Index>> groupOrdersOf(const BlockModel& model, std::size_t order);

} // namespace tenscope
