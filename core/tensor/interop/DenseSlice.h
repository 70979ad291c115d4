#pragma once

#include "core/base/Context.h"
#include "core/tensor/Selection.h"
#include "core/tensor/SparseTensor.h"

#include <Eigen/Core>

#include <complex>

namespace tenscope {

/// The selected cells as a matrix, with the tensor's fill value in the absent ones. `selection` must hold a single
/// index in every mode but the two given. For a vector, the mode that it lacks is given as 1.
/// Scalar is double, which takes real parts, or std::complex<double>.
template <class Scalar = double>
Eigen::MatrixX<Scalar> denseSlice(const SparseTensor& tensor, std::size_t rowMode, std::size_t columnMode,
                                  const Selection& selection, const Context& context = {});

} // namespace tenscope
