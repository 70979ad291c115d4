#include "core/ops/order/GraphOrders.h"

#include "core/analysis/structure/IndexLists.h"
#include "core/base/Parallel.h"
#include "core/platform/Forked.h"

#include <Eigen/OrderingMethods>

#include <metis.h>

namespace tenscope {
namespace {

/// Breadth-first searches that take each vertex's neighbors by rising degree.
class LevelSearch {
public:
    LevelSearch(const Graph& graph, const Context& context)
        : m_graph(graph), m_context(context), m_isReached(graph.size()), m_order(graph.size())
    {
    }

    /// The components follow each other by their lowest vertices, and each is reversed.
    std::vector<Index> run()
    {
        for (Index vertex = 0; vertex < m_graph.size(); ++vertex) {
            if (m_isReached[vertex] == 0) {
                searchComponent(vertex);
                std::ranges::reverse(between(m_begin, m_end));
                m_begin = m_end;
            }
        }
        return std::move(m_order);
    }

private:
    std::span<Index> between(std::size_t begin, std::size_t end)
    {
        return std::span(m_order).subspan(begin, end - begin);
    }
    auto byDegree() const
    {
        return [this](Index vertex) { return (m_graph.neighborsOf(vertex).size() << 32U) | vertex; };
    }

    /// Starts from a vertex near the rim, found as George and Liu do: a search starts again from the far end of the
    /// last one for as long as that makes it deeper.
    void searchComponent(Index start)
    {
        constexpr int kMostTries = 8;
        for (std::size_t depth = 0, tries = 0; tries < kMostTries; ++tries) {
            // The first search is never the last, so only its levels matter.
            const std::size_t reached = search(start, tries > 0);
            if (reached <= std::exchange(depth, reached)) {
                return;
            }
            start = std::ranges::min(between(m_lastLevel, m_end), {}, byDegree());
        }
    }

    /// Returns the number of levels.
    std::size_t search(Index start, bool sorts)
    {
        std::ranges::for_each(between(m_begin, m_end), [this](Index vertex) { m_isReached[vertex] = 0; });
        m_isReached[m_order[m_begin] = start] = 1;
        m_end = m_begin + 1;
        std::size_t levels = 0;
        for (std::size_t next = m_begin; next < m_end; ++levels) {
            const std::size_t levelEnd = m_end;
            m_lastLevel = std::exchange(next, levelEnd);
            for (std::size_t place = m_lastLevel; place < levelEnd && m_end < m_order.size(); ++place) {
                addNeighborsOf(place, sorts);
            }
        }
        return levels;
    }

    void addNeighborsOf(std::size_t place, bool sorts)
    {
        m_context.checkpoint();
        Index* const order = m_order.data();
        std::uint8_t* const isReached = m_isReached.data();
        std::size_t end = m_end;
        if (place + 16 < end) {
            m_graph.prefetch(order[place + 16]);
            const std::span<const Index> soon = m_graph.neighborsOf(order[place + 8]);
            __builtin_prefetch(soon.data());
            __builtin_prefetch(soon.data() + soon.size() - 1);
        }
        for (const Index neighbor : m_graph.neighborsOf(order[place])) {
            if (isReached[neighbor] == 0) {
                isReached[neighbor] = 1;
                order[end++] = neighbor;
            }
        }
        const std::span<Index> added = between(std::exchange(m_end, end), end);
        if (sorts && added.size() > 100'000) {
            sortNumbers(added, [key = byDegree()](Index a, Index b) { return key(a) < key(b); }, m_context);
        } else if (sorts && added.size() > 1) {
            std::ranges::sort(added, {}, byDegree());
        }
    }

    const Graph& m_graph;
    const Context& m_context;
    std::vector<std::uint8_t> m_isReached;
    std::vector<Index> m_order;
    /// Where the current component lies in the order, and its last level.
    std::size_t m_begin = 0;
    std::size_t m_end = 0;
    std::size_t m_lastLevel = 0;
};

void orderByEigen(const Graph& graph, std::span<Index> order)
{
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
    std::ranges::transform(permutation.indices(), order.begin(),
                           [](std::int64_t vertex) { return static_cast<Index>(vertex); });
}

void orderByMetis(const Graph& graph, std::span<Index> order)
{
    std::vector<idx_t> starts{0};
    std::vector<idx_t> neighbors;
    neighbors.reserve(graph.links());
    for (std::size_t vertex = 0; vertex < graph.size(); ++vertex) {
        neighbors.insert(neighbors.end(), graph.neighborsOf(vertex).begin(), graph.neighborsOf(vertex).end());
        starts.push_back(static_cast<idx_t>(neighbors.size()));
    }
    auto size = static_cast<idx_t>(graph.size());
    std::vector<idx_t> vertices(graph.size());
    std::vector<idx_t> places(graph.size());
    if (METIS_NodeND(&size, starts.data(), neighbors.data(), nullptr, nullptr, vertices.data(), places.data()) !=
        METIS_OK) {
        throw std::bad_alloc();
    }
    std::ranges::copy(vertices, order.begin());
}

/// METIS does not tell its separators, so they are read from the order. `lowest` has the lowest place among the
/// neighbors of each place, or the place itself.
void addDissection(std::span<const Index> lowest, Index begin, Index end, int levels, ModeGroups& found)
{
    // If the second part starts at `middle`, it ends at the first vertex from there on that has a neighbor in the
    // first. The split to take is the one whose smaller part is largest.
    Index smaller = 0;
    Index second = 0;
    Index separator = 0;
    std::vector<Index> reachingBack;
    for (Index middle = end - 1; levels > 0 && middle > begin; --middle) {
        reachingBack.push_back(middle);
        while (!reachingBack.empty() && lowest[reachingBack.back()] >= middle) {
            reachingBack.pop_back();
        }
        const Index after = reachingBack.empty() ? end : reachingBack.back();
        if (const Index size = std::min(middle - begin, after - middle); size > smaller) {
            std::tie(smaller, second, separator) = std::tuple(size, middle, after);
        }
    }
    if (smaller < std::max<Index>((end - begin) / 16, 4)) {
        found.groups.push_back({end, Group::Role::Part});
        return;
    }
    addDissection(lowest, begin, second, levels - 1, found);
    addDissection(lowest, second, separator, levels - 1, found);
    if (separator < end) {
        found.groups.push_back({end, Group::Role::Separator, begin});
    }
}

} // namespace

std::vector<Index> reverseCuthillMcKee(const Graph& graph, const Context& context)
{
    return LevelSearch(graph, context).run();
}

std::vector<Index> approximateMinimumDegree(const Graph& graph, const Context& context)
{
    // Up to this size it takes a few hundredths of a second at most, and needs no process that can be killed.
    constexpr std::size_t kQuickSize = 50'000;
    context.memory.require((40 * static_cast<double>(graph.links())) + (100 * static_cast<double>(graph.size())),
                           "its graph");
    if (graph.links() + graph.size() > kQuickSize) {
        return runForked("AMD", graph.size(), std::bind_front(orderByEigen, std::cref(graph)), context);
    }
    std::vector<Index> order(graph.size());
    if (!order.empty()) {
        orderByEigen(graph, order);
    }
    return order;
}

std::vector<Index> nestedDissection(const Graph& graph, const Context& context)
{
    if (std::max(graph.links(), graph.size()) > INT32_MAX) {
        throw LimitError("METIS takes at most 2^31 entries in A + Aᵀ");
    }
    context.memory.require((48 * static_cast<double>(graph.links())) + (150 * static_cast<double>(graph.size())),
                           "its graph");
    return graph.links() == 0
               ? numbersBelow(graph.size())
               : runForked("METIS", graph.size(), std::bind_front(orderByMetis, std::cref(graph)), context);
}

ModeGroups separatorsIn(const Graph& graph, std::span<const Index> order, const Context& context)
{
    constexpr int kLevels = 5;
    const std::vector<Index> places = placesIn(order);
    std::vector<Index> lowest = numbersBelow(order.size());
    forEachInParallel(order.size(), context, [&](std::size_t place) {
        for (const Index neighbor : graph.neighborsOf(order[place])) {
            lowest[place] = std::min(lowest[place], places[neighbor]);
        }
    });
    ModeGroups found;
    if (!order.empty()) {
        addDissection(lowest, 0, static_cast<Index>(order.size()), kLevels, found);
    }
    return found;
}

} // namespace tenscope
