#pragma once

#include "core/analysis/structure/Graph.h"

// The Cholesky factor L of a graph's matrix, with its vertices eliminated in the order of their numbers.
namespace tenscope {

/// Each column's parent: the first row below the diagonal that it has in L; kNoIndex if it has none.
std::vector<Index> eliminationTree(const Graph& graph, const Context& context);

/// The entries of L below its diagonal. The time grows with the graph, and not with L.
std::uint64_t countBelowDiagonal(const Graph& graph, std::span<const Index> parents, const Context& context);

/// The entries of the factor of A + Aᵀ, with its whole diagonal. The tensor must be a square matrix.
std::uint64_t choleskyEntriesOf(const SparseTensor& matrix, const Context& context);

} // namespace tenscope
