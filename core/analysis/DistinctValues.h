#pragma once

#include "core/analysis/Summary.h"
#include "core/tensor/SparseTensor.h"

namespace tenscope {

/// All NaNs are one value, and so are the two zeros. The summary is that of the tensor's entries.
std::uint64_t countDistinctValues(const SparseTensor& tensor, const Summary& summary, const Context& context = {});

} // namespace tenscope
