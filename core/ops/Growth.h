#pragma once

#include "core/base/Context.h"
#include "core/tensor/SparseTensor.h"

// Steps that make more entries. Each counts them first, and throws a LimitError if they would not fit.
namespace tenscope {

/// Sliding windows: the mode counts the windows, and a new last mode runs through each.
TensorPtr unfold(const SparseTensor& tensor, std::size_t mode, std::uint64_t size, std::uint64_t step,
                 const Context& context = {});

/// NumPy's tile. The counts go with the last modes; any beyond the order make new first ones.
TensorPtr repeat(const SparseTensor& tensor, std::vector<std::uint64_t> counts, const Context& context = {});

/// NumPy's broadcast_to. A size of kOpenEnd keeps that of its mode.
TensorPtr expand(const SparseTensor& tensor, const std::vector<std::uint64_t>& sizes, const Context& context = {});

/// `second` after `first` along a mode. Their other sizes and their fill values must agree.
TensorPtr concat(const SparseTensor& first, std::size_t mode, const SparseTensor& second, const Context& context = {});

} // namespace tenscope
