#pragma once

#include "core/base/Context.h"
#include "core/tensor/SparseTensor.h"

namespace tenscope {

/// The pattern of the lower triangular Cholesky factor of A + Aᵀ, with a full diagonal. The entries that A + Aᵀ has and
/// those of the diagonal are factor::kOriginal, and the others factor::kFill.
///
/// Throws a UsageError unless it is a square matrix, and a LimitError with the count if the factor would not fit the
/// budget.
TensorPtr choleskyPattern(const SparseTensor& matrix, const Context& context);

} // namespace tenscope
