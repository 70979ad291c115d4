#pragma once

#include "core/base/Context.h"
#include "core/tensor/SparseTensor.h"

// Steps that rearrange, narrow, drop or add modes. Where no mode would remain, the result has the shape 1.
namespace tenscope {

/// The tensor's info with only these modes, in this order.
TensorInfo infoOfModes(const TensorInfo& info, std::span<const std::size_t> modes);

/// Mode k of the result is mode `modes[k]` of the tensor, as in NumPy's transpose.
TensorPtr permuteModes(const SparseTensor& tensor, const std::vector<std::size_t>& modes, const Context& context = {});
TensorPtr transposeModes(const SparseTensor& tensor, std::size_t first, std::size_t second,
                         const Context& context = {});

/// The slice at one index of a mode, without that mode.
TensorPtr selectSlice(const SparseTensor& tensor, std::size_t mode, Index index, const Context& context = {});
TensorPtr narrow(const SparseTensor& tensor, std::size_t mode, IndexRange range, const Context& context = {});

/// One of the pieces of length `size`, counted from 0. The last may be shorter.
TensorPtr splitOff(const SparseTensor& tensor, std::size_t mode, std::uint64_t size, std::uint64_t part,
                   const Context& context = {});

/// Without a mode, drops all that have the size 1.
TensorPtr squeeze(const SparseTensor& tensor, std::optional<std::size_t> mode = {}, const Context& context = {});
TensorPtr unsqueeze(const SparseTensor& tensor, std::size_t mode, const Context& context = {});

} // namespace tenscope
