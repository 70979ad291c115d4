#pragma once

#include "core/base/Context.h"
#include "core/tensor/ReadReport.h"
#include "core/tensor/SparseTensor.h"

// The orderings beyond those of Renumbering.h. Empty indices come last, and stored zeros count as entries. Those that
// find groups leave them in the modes' ModeInfo. Each throws a UsageError that says why, if it does not apply.
namespace tenscope {

/// The modes that an ordering is to change; empty for all.
using ChosenModes = std::vector<std::size_t>;

/// The connected components, from the largest to the smallest. A square matrix's rows and columns get the same order.
TensorPtr reorderByComponents(const SparseTensor& tensor, const ChosenModes& modes, const Context& context);

/// See BlockTriangularForm.
TensorPtr reorderToBlockTriangular(const SparseTensor& matrix, const Context& context);

TensorPtr reorderByDissection(const SparseTensor& matrix, const Context& context);

/// See clustersOf(). `groups` has a number for each chosen mode, or one for all; 0 or none lets the data decide.
TensorPtr reorderByClusters(const SparseTensor& tensor, const ChosenModes& modes,
                            const std::vector<std::size_t>& groups, const Context& context, std::vector<Note>& notes);

/// See lexiOrders().
TensorPtr reorderLexically(const SparseTensor& tensor, const ChosenModes& modes, const Context& context);

/// The modes themselves: all of them, if none is chosen. Throws a UsageError if one is chosen twice.
std::vector<std::size_t> modesAmong(const SparseTensor& tensor, const ChosenModes& modes);

/// Throws a UsageError that begins with `what` and says what the tensor is instead.
void requireSquareMatrix(const Shape& shape, std::string_view what);

} // namespace tenscope
