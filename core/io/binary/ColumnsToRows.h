#pragma once

#include "core/io/binary/CompressedMatrix.h"

namespace tenscope {

/// Gives a sink the entries of a CSC matrix in row-major order, which spares it a sort and the memory for one. It reads
/// nothing and returns false unless the arrays are faultless, the indices have 32 bits, and the entries easily fit the
/// budget.
bool expandColumnsToRows(const Shape& shape, const CheckedArray& pointers, const CheckedArray& indices,
                         const ArrayStream& values, EntrySink& sink, const Context& context);

} // namespace tenscope
