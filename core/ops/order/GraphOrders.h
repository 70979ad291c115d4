#pragma once

#include "core/analysis/structure/Graph.h"
#include "core/tensor/Groups.h"

// Orders of a graph's vertices. Each returns the vertices in their new order.
namespace tenscope {

/// Reverse Cuthill-McKee, which gathers a matrix's entries near its diagonal.
std::vector<Index> reverseCuthillMcKee(const Graph& graph, const Context& context);

/// Approximate minimum degree, which keeps a Cholesky factor sparse.
std::vector<Index> approximateMinimumDegree(const Graph& graph, const Context& context);

/// METIS's nested dissection, which does the same by putting small separators after the parts that they separate.
std::vector<Index> nestedDissection(const Graph& graph, const Context& context);

/// The first few levels of parts and separators in such an order.
ModeGroups separatorsIn(const Graph& graph, std::span<const Index> order, const Context& context);

} // namespace tenscope
