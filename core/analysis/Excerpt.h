#pragma once

#include "core/base/Context.h"
#include "core/tensor/Selection.h"
#include "core/tensor/SparseTensor.h"

namespace tenscope {

/// The selected entries as a tensor of the selection's shape; the tensor itself if all is selected.
TensorPtr excerptOf(const TensorPtr& tensor, const Selection& selection, const Context& context = {});

/// The same as a matrix of two modes, summed over the others. The mode that a vector lacks is given as 1.
TensorPtr matrixOf(const TensorPtr& tensor, const Selection& selection, std::size_t rowMode, std::size_t columnMode,
                   const Context& context = {});

/// Where a matrix's row starts among its entries, as CSR has it; for the row after the last, their number.
std::size_t rowPointer(const SparseTensor& matrix, std::uint64_t row);

/// A hash of all the entries, whatever their file's format and order: 16 hexadecimal digits.
std::string fingerprintOf(const SparseTensor& tensor, const Context& context = {});

} // namespace tenscope
