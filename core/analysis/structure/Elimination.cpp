#include "core/analysis/structure/Elimination.h"

#include "core/analysis/structure/IndexLists.h"

#include <algorithm>
#include <utility>

namespace tenscope {
namespace {

std::vector<Index> postorderOf(std::span<const Index> parents)
{
    // A parent has a higher number than its children, so sizes add up in one direction and places are dealt in the
    // other.
    std::vector<Index> sizes(parents.size(), 1);
    for (std::size_t vertex = 0; vertex < parents.size(); ++vertex) {
        if (parents[vertex] != kNoIndex) {
            sizes[parents[vertex]] += sizes[vertex];
        }
    }
    std::vector<Index> order(parents.size());
    std::vector<Index> ends(parents.size());
    auto rootsEnd = static_cast<Index>(parents.size());
    for (Index vertex = rootsEnd; vertex-- > 0;) {
        Index& end = parents[vertex] == kNoIndex ? rootsEnd : ends[parents[vertex]];
        ends[vertex] = end - 1;
        order[end - 1] = vertex;
        end -= sizes[vertex];
    }
    return order;
}

} // namespace

// Liu's method, with path compression.
std::vector<Index> eliminationTree(const Graph& graph, const Context& context)
{
    std::vector<Index> parents(graph.size(), kNoIndex);
    std::vector<Index> ancestors(graph.size(), kNoIndex);
    for (Index row = 0; row < graph.size(); ++row) {
        context.checkpoint();
        for (Index column : graph.neighborsOf(row)) {
            while (column < row) {
                const Index next = std::exchange(ancestors[column], row);
                if (next == kNoIndex) {
                    parents[column] = row;
                }
                column = next;
            }
        }
    }
    return parents;
}

// A row of L is the union of the tree's paths from that row's entries up to the diagonal. Taken in postorder, each path
// is new up to where it meets the one before it (Gilbert, Ng and Peyton, 1994).
std::uint64_t countBelowDiagonal(const Graph& graph, std::span<const Index> parents, const Context& context)
{
    std::vector<Index> depths(graph.size());
    for (std::size_t vertex = graph.size(); vertex-- > 0;) {
        depths[vertex] = parents[vertex] == kNoIndex ? 0 : depths[parents[vertex]] + 1;
    }
    std::vector<Index> previousInRow = numbersBelow(graph.size());
    std::vector<Index> ancestors = previousInRow;
    std::uint64_t count = 0;
    for (const Index column : postorderOf(parents)) {
        context.checkpoint();
        const std::span<const Index> neighbors = graph.neighborsOf(column);
        for (const Index row : std::span(std::ranges::upper_bound(neighbors, column), neighbors.end())) {
            Index meeting = std::exchange(previousInRow[row], column);
            while (ancestors[meeting] != meeting) {
                meeting = ancestors[meeting] = ancestors[ancestors[meeting]];
            }
            count += depths[column] - depths[meeting];
        }
        ancestors[column] = parents[column] == kNoIndex ? column : parents[column];
    }
    return count;
}

std::uint64_t choleskyEntriesOf(const SparseTensor& matrix, const Context& context)
{
    const Graph graph(RankedEntries(matrix, RankedEntries::Square::Together, context), context);
    return matrix.shape()[0] + countBelowDiagonal(graph, eliminationTree(graph, context), context);
}

} // namespace tenscope
