#pragma once

#include "core/base/Context.h"
#include "core/tensor/SparseTensor.h"

// Steps that number the same cells in another way.
namespace tenscope {

/// Row-major, as in NumPy. One size may be kOpenEnd, to be worked out from the others.
TensorPtr reshape(const SparseTensor& tensor, std::vector<std::uint64_t> sizes, const Context& context = {});

/// Splits one mode into several, row-major. One size may be kOpenEnd; it is rounded up, and the added cells are absent.
TensorPtr foldMode(const SparseTensor& tensor, std::size_t mode, std::vector<std::uint64_t> sizes,
                   const Context& context = {});

/// A matrix whose rows run through these modes, and whose columns through the others, both row-major.
TensorPtr matricize(const SparseTensor& tensor, const std::vector<std::size_t>& rowModes, const Context& context = {});

} // namespace tenscope
