#include "core/analysis/structure/Graph.h"

#include "core/analysis/structure/IndexLists.h"
#include "core/base/Parallel.h"
#include "core/platform/SpillFile.h"

#include <numeric>

namespace tenscope {
namespace {

/// The neighbors that the indices of a mode have in another.
struct NeighborSide {
    IndexLists lists;
    Index firstVertex;
};

/// Writes the union of two sorted lists without `own`, and returns its end. It has no branch that depends on the data.
Index* writeUnion(std::span<const Index> a, std::span<const Index> b, Index own, Index* out)
{
    std::size_t i = 0;
    std::size_t j = 0;
    while (i < a.size() && j < b.size()) {
        const Index x = a[i];
        const Index y = b[j];
        *out = std::min(x, y);
        out += static_cast<std::size_t>(*out != own);
        i += static_cast<std::size_t>(x <= y);
        j += static_cast<std::size_t>(y <= x);
    }
    return std::ranges::remove_copy(i < a.size() ? a.subspan(i) : b.subspan(j), out, own).out;
}

/// Writes the distinct neighbors of a rank on each side in turn, and returns their end.
Index* writeSides(std::span<const NeighborSide> sides, std::size_t rank, Index* out, const Context& context)
{
    for (const NeighborSide& side : sides) {
        const std::span own(out, side.lists[rank].size());
        std::ranges::transform(side.lists[rank], out, [&](Index other) { return other + side.firstVertex; });
        if (own.size() >= 1'000'000) {
            sortNumbers(own, std::less(), context);
        } else if (!std::ranges::is_sorted(own)) {
            std::ranges::sort(own);
        }
        out = std::unique(out, out + own.size());
    }
    return out;
}

} // namespace

Graph::Graph(const RankedEntries& entries, const Context& context)
{
    const std::size_t room = 2 * entries.size() * (entries.order() - 1);
    requireRoomForColumns(context, 4 * static_cast<double>(room + (3 * entries.size())), "its graph");
    context.memory.require(40 * static_cast<double>(entries.vertices), "its graph's vertices");
    m_lists.resize(entries.vertices);
    m_neighbors = Column<Index>::ofSize(room, context.spill);
    Index* free = m_neighbors.data();
    for (std::size_t mode = 0; mode < (entries.areTogether ? 1 : entries.order()); ++mode) {
        std::vector<NeighborSide> sides;
        const auto addSide = [&](std::size_t from, std::size_t to) {
            sides.push_back({{entries.columns[from], entries.columns[to], entries.lengths[from], context},
                             entries.firstVertices[to]});
        };
        if (entries.areTogether || mode > 0) {
            entries.areTogether ? addSide(1, 0) : addSide(mode, mode - 1);
        }
        if (mode + 1 < entries.order()) {
            addSide(mode, mode + 1);
        }
        forEachInParallel(entries.lengths[mode], context, [&](std::size_t rank) {
            Index* first = free;
            std::ranges::for_each(sides, [&](const NeighborSide& side) { first += side.lists.startOf(rank); });
            Index* last = entries.areTogether
                              ? writeUnion(sides[0].lists[rank], sides[1].lists[rank], static_cast<Index>(rank), first)
                              : writeSides(sides, rank, first, context);
            m_lists[entries.firstVertices[mode] + rank] = {first, last};
        });
        free += sides.size() * entries.size();
    }
}

std::size_t Graph::links() const
{
    return std::transform_reduce(m_lists.begin(), m_lists.end(), std::size_t{0}, std::plus(), std::ranges::size);
}

Components componentsOf(const RankedEntries& entries, const Context& context)
{
    // Union and find, in which a component's root is its lowest vertex.
    std::vector<Index> parents = numbersBelow(entries.vertices);
    const auto rootOf = [&parents](Index vertex) {
        while (parents[vertex] != vertex) {
            vertex = parents[vertex] = parents[parents[vertex]];
        }
        return vertex;
    };
    for (std::size_t mode = 1; mode < entries.order(); ++mode) {
        for (std::size_t i = 0; i < entries.size(); ++i) {
            context.checkpoint();
            const Index a = rootOf(entries.columns[0][i]);
            const Index b = rootOf(entries.firstVertices[mode] + entries.columns[mode][i]);
            parents[std::max(a, b)] = std::min(a, b);
        }
    }
    Components components{std::vector<Index>(entries.vertices)};
    std::vector<double> sizes;
    for (std::size_t vertex = 0; vertex < entries.vertices; ++vertex) {
        const bool isRoot = parents[vertex] == vertex;
        components.ofVertex[vertex] = isRoot ? static_cast<Index>(sizes.size()) : components.ofVertex[parents[vertex]];
        ++(isRoot ? sizes.emplace_back() : sizes[components.ofVertex[vertex]]);
    }
    const std::vector<Index> places = placesIn(byFallingAmount(sizes, context));
    std::ranges::for_each(components.ofVertex, [&](Index& component) { component = places[component]; });
    components.count = sizes.size();
    return components;
}

} // namespace tenscope
