#pragma once

#include "core/analysis/structure/RankedEntries.h"

namespace tenscope {

/// The undirected graph of a tensor, whose vertices are those of RankedEntries. An entry links its index in each mode
/// to that in the next. For a square matrix whose ranks are shared, that is the pattern of A + Aᵀ.
class Graph {
public:
    Graph(const RankedEntries& entries, const Context& context);

    std::size_t size() const { return m_lists.size(); }
    /// Rising, without repeats, and without the vertex itself.
    std::span<const Index> neighborsOf(std::size_t vertex) const { return m_lists[vertex]; }
    /// Twice the number of edges.
    std::size_t links() const;

    /// Asks the processor to load where a vertex's neighbors are, which is best done well before they are needed.
    void prefetch(std::size_t vertex) const { __builtin_prefetch(&m_lists[vertex]); }

private:
    std::vector<std::span<Index>> m_lists;
    Column<Index> m_neighbors;
};

/// The connected components of the same graph, numbered by falling size.
struct Components {
    std::vector<Index> ofVertex;
    std::size_t count = 0;
};

Components componentsOf(const RankedEntries& entries, const Context& context);

} // namespace tenscope
