#include "core/ops/Cholesky.h"

#include "core/analysis/structure/Elimination.h"
#include "core/analysis/structure/IndexLists.h"
#include "core/ops/order/Orderings.h"
#include "core/platform/SpillFile.h"
#include "core/tensor/build/TensorMaker.h"

#include <utility>

namespace tenscope {
namespace {

/// Gives the columns of the factor's rows, one row after the other.
class FactorRows {
public:
    FactorRows(const Graph& graph, std::vector<Index> parents)
        : m_graph(graph), m_parents(std::move(parents)), m_lastRows(graph.size(), kNoIndex)
    {
    }

    /// Those left of the diagonal, rising: all that lie on the tree's paths from the row's own entries up to it.
    std::span<const Index> columnsOf(Index row)
    {
        m_columns.clear();
        for (Index column : m_graph.neighborsOf(row)) {
            for (; column < row && std::exchange(m_lastRows[column], row) != row; column = m_parents[column]) {
                m_columns.push_back(column);
            }
        }
        if (!std::ranges::is_sorted(m_columns)) {
            std::ranges::stable_sort(m_columns);
        }
        return m_columns;
    }

private:
    const Graph& m_graph;
    std::vector<Index> m_parents;
    /// The last row in which each column was met.
    std::vector<Index> m_lastRows;
    std::vector<Index> m_columns;
};

} // namespace

TensorPtr choleskyPattern(const SparseTensor& matrix, const Context& context)
{
    requireSquareMatrix(matrix.shape(), "a Cholesky factor");
    const RankedEntries entries(matrix, RankedEntries::Square::Together, context);
    const Graph graph(entries, context);
    const UsedIndices& used = *entries.used[0];
    std::vector<Index> parents = eliminationTree(graph, context);
    const std::uint64_t count = matrix.shape()[0] + countBelowDiagonal(graph, parents, context);
    requireRoomForColumns(context, static_cast<double>(count) * entryBytes(2, false),
                          "the factor's " + formatCount(count) + " entries");

    TensorMaker maker({matrix.shape(), ValueKind::Integer, 0, matrix.info().modes}, count, context);
    FactorRows rows(graph, std::move(parents));
    Cell cell{};
    for (std::uint64_t row = 0, rank = 0; row < matrix.shape()[0]; ++row) {
        context.checkpoint();
        cell[0] = static_cast<Index>(row);
        if (rank < used.size() && used[rank] == row) {
            std::span<const Index> own = graph.neighborsOf(rank);
            for (const Index column : rows.columnsOf(static_cast<Index>(rank++))) {
                const bool isOriginal = !own.empty() && own.front() == column;
                own = own.subspan(isOriginal ? 1 : 0);
                cell[1] = used[column];
                maker.add(cell, isOriginal ? factor::kOriginal : factor::kFill);
            }
        }
        cell[1] = cell[0];
        maker.add(cell, factor::kOriginal);
    }
    return maker.finish()->asFactor();
}

} // namespace tenscope
