#pragma once

#include "core/base/Context.h"
#include "core/tensor/Selection.h"
#include "core/tensor/SparseTensor.h"

// Steps that change a box of cells. A range may have an open end.
namespace tenscope {

/// Stores the value in each of the cells. The kind widens as far as the value needs.
TensorPtr setCells(const SparseTensor& tensor, const Selection& cells, std::complex<double> value,
                   const Context& context = {});

/// Makes them absent.
TensorPtr eraseCells(const SparseTensor& tensor, const Selection& cells, const Context& context = {});

} // namespace tenscope
