#pragma once

#include "core/base/Context.h"
#include "core/tensor/SparseTensor.h"

namespace tenscope {

/// Stores each entry also in the cell with two modes' indices swapped, unless that has an entry of its own.
TensorPtr symmetrize(const SparseTensor& tensor, std::size_t first, std::size_t second, const Context& context);

} // namespace tenscope
