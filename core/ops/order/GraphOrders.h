#pragma once

#include "core/base/Context.h"

#include <span>
#include <vector>

// Orders of a graph's vertices. Each returns the vertices in their new order.
namespace tenscope {

/// Undirected, with each edge listed once at both of its ends, and no loops.
struct Graph {
    /// From edges in any order, with repeats and loops.
    Graph(std::size_t vertices, std::vector<std::pair<std::uint32_t, std::uint32_t>> edges);

    std::size_t size() const { return starts.size() - 1; }
    std::span<const std::uint32_t> neighborsOf(std::size_t vertex) const
    {
        return std::span(neighbors).subspan(starts[vertex], starts[vertex + 1] - starts[vertex]);
    }

    std::vector<std::size_t> starts;
    std::vector<std::uint32_t> neighbors;
};

/// Reverse Cuthill-McKee, which gathers a matrix's entries near its diagonal.
std::vector<std::uint32_t> reverseCuthillMcKee(const Graph& graph, const Context& context);

/// Approximate minimum degree, which keeps a Cholesky factor sparse.
std::vector<std::uint32_t> approximateMinimumDegree(const Graph& graph);

} // namespace tenscope
