#pragma once

#include "core/tensor/SparseTensor.h"

namespace tenscope {

/// Keeps each entry with that chance. The draw depends on the seed and the cell alone, so a greater chance keeps more
/// of the same.
TensorPtr sampleEntries(const SparseTensor& tensor, double chance, std::uint64_t seed, const Context& context = {});

/// Sums each run of `count` indices of a mode into one, which takes the label of the run's first.
TensorPtr coarsenMode(const SparseTensor& tensor, std::size_t mode, std::uint64_t count, const Context& context = {});

} // namespace tenscope
