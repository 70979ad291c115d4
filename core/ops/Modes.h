#pragma once

#include "core/base/Context.h"
#include "core/tensor/SparseTensor.h"

// Steps that rearrange or drop modes.
namespace tenscope {

/// Mode k of the result is mode `modes[k]` of the tensor, as in NumPy's transpose.
TensorPtr permuteModes(const SparseTensor& tensor, const std::vector<std::size_t>& modes, const Context& context = {});

/// The slice at one index of a mode, without that mode. What remains of a vector is a scalar, of the shape 1.
TensorPtr selectSlice(const SparseTensor& tensor, std::size_t mode, Index index, const Context& context = {});

} // namespace tenscope
