#pragma once

#include "core/base/Context.h"
#include "core/tensor/SparseTensor.h"

namespace tenscope {

/// A matrix with one row for each last-mode fiber that has entries, in order. Its first mode remembers which they were.
TensorPtr stackFibers(const SparseTensor& tensor, const Context& context = {});

} // namespace tenscope
