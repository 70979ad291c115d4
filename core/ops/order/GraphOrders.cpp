#include "core/ops/order/GraphOrders.h"

#include <Eigen/OrderingMethods>
#include <tbb/parallel_sort.h>

#include <numeric>

namespace tenscope {
namespace {

using Vertices = std::vector<std::uint32_t>;

/// Breadth-first searches that take each vertex's neighbors by rising degree.
class LevelSearch {
public:
    explicit LevelSearch(const Graph& graph) : m_graph(graph), m_levels(graph.size()) {}

    bool hasReached(std::uint32_t vertex) const { return m_levels[vertex] != 0; }
    const Vertices& order() const { return m_order; }
    auto degreeOf(std::uint32_t vertex) const { return std::pair(m_graph.neighborsOf(vertex).size(), vertex); }

    /// Searches a component from a vertex near its rim, found as George and Liu do: a search starts again from the
    /// far end of the last one for as long as that makes it deeper.
    void searchComponent(std::uint32_t start)
    {
        constexpr int kMostTries = 8;
        m_order.clear();
        for (std::uint32_t depth = 0, tries = 0; search(start) > depth && ++tries < kMostTries;) {
            depth = m_levels[m_order.back()];
            start = *std::ranges::min_element(m_order, {}, [&](std::uint32_t vertex) {
                return std::pair(depth - m_levels[vertex], degreeOf(vertex));
            });
        }
    }

private:
    std::uint32_t search(std::uint32_t start)
    {
        std::ranges::for_each(m_order, [&](std::uint32_t vertex) { m_levels[vertex] = 0; });
        m_order.assign(1, start);
        m_levels[start] = 1;
        for (std::size_t next = 0; next < m_order.size(); ++next) {
            const auto known = static_cast<std::ptrdiff_t>(m_order.size());
            for (const std::uint32_t neighbor : m_graph.neighborsOf(m_order[next])) {
                if (!hasReached(neighbor)) {
                    m_levels[neighbor] = m_levels[m_order[next]] + 1;
                    m_order.push_back(neighbor);
                }
            }
            std::ranges::sort(m_order.begin() + known, m_order.end(), {},
                              [&](std::uint32_t vertex) { return degreeOf(vertex); });
        }
        return m_levels[m_order.back()];
    }

    const Graph& m_graph;
    Vertices m_levels;
    Vertices m_order;
};

} // namespace

Graph::Graph(std::size_t vertices, std::vector<std::pair<std::uint32_t, std::uint32_t>> edges) : starts(vertices + 1)
{
    std::erase_if(edges, [](const auto& edge) { return edge.first == edge.second; });
    for (auto& [from, to] : edges) {
        if (from > to) {
            std::swap(from, to);
        }
    }
    tbb::parallel_sort(edges);
    edges.erase(std::ranges::unique(edges).begin(), edges.end());
    for (const auto& [from, to] : edges) {
        ++starts[from + 1];
        ++starts[to + 1];
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    neighbors.resize(starts.back());
    std::vector<std::size_t> next = starts;
    for (const auto& [from, to] : edges) {
        neighbors[next[from]++] = to;
        neighbors[next[to]++] = from;
    }
}

Vertices reverseCuthillMcKee(const Graph& graph, const Context& context)
{
    LevelSearch search(graph);
    Vertices order;
    for (std::uint32_t vertex = 0; vertex < graph.size(); ++vertex) {
        if (!search.hasReached(vertex)) {
            context.checkpoint();
            search.searchComponent(vertex);
            order.insert(order.end(), search.order().rbegin(), search.order().rend());
        }
    }
    return order;
}

Vertices approximateMinimumDegree(const Graph& graph)
{
    if (graph.size() == 0) {
        return {};
    }
    // Eigen takes a vertex without a diagonal entry for a dense one, and leaves it to the end.
    const auto size = static_cast<std::int64_t>(graph.size());
    Eigen::SparseMatrix<float, Eigen::ColMajor, std::int64_t> lower(size, size);
    for (std::int64_t vertex = 0; vertex < size; ++vertex) {
        lower.startVec(vertex);
        lower.insertBack(vertex, vertex) = 1;
        for (const std::int64_t neighbor : graph.neighborsOf(vertex)) {
            if (neighbor > vertex) {
                lower.insertBack(neighbor, vertex) = 1;
            }
        }
    }
    lower.finalize();
    Eigen::AMDOrdering<std::int64_t>::PermutationType permutation;
    Eigen::AMDOrdering<std::int64_t>()(lower.selfadjointView<Eigen::Lower>(), permutation);
    return {permutation.indices().begin(), permutation.indices().end()};
}

} // namespace tenscope
