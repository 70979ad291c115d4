#include "core/analysis/structure/Matching.h"

#include <algorithm>
#include <utility>

namespace tenscope {
namespace {

/// Pothen and Fan's method, with the alternating direction of Duff, Kaya and Uçar (2011). In each phase, depth-first
/// searches from the unmatched rows look for augmenting paths, and no column is visited twice.
class PathSearch {
public:
    PathSearch(const IndexLists& rows, Matching& matching, const Context& context)
        : m_rows(rows), m_matching(matching), m_context(context), m_lookedAt(rows.size()),
          m_visits(matching.rowOf.size())
    {
    }

    /// Returns whether any row was matched.
    bool runPhase(std::vector<Index>& unmatched)
    {
        ++m_phase;
        return std::erase_if(unmatched, [this](Index row) { return augmentFrom(row); }) > 0;
    }

private:
    struct Visit {
        Index row;
        Index triedColumns = 0;
    };

    /// A column that is matched stays so, and needs no second look.
    Index freeColumnOf(Index row)
    {
        const std::span<const Index> columns = m_rows[row];
        for (Index& next = m_lookedAt[row]; next < columns.size(); ++next) {
            if (m_matching.rowOf[columns[next]] == kNoIndex) {
                return columns[next];
            }
        }
        return kNoIndex;
    }

    bool augmentFrom(Index start)
    {
        m_path.assign(1, {start});
        Index column = freeColumnOf(start);
        while (column == kNoIndex && !m_path.empty()) {
            m_context.checkpoint();
            const std::span<const Index> columns = m_rows[m_path.back().row];
            const std::size_t tried = m_path.back().triedColumns++;
            if (tried == columns.size()) {
                m_path.pop_back();
            } else if (const Index next = columns[m_phase % 2 == 1 ? tried : columns.size() - 1 - tried];
                       std::exchange(m_visits[next], m_phase) != m_phase) {
                column = freeColumnOf(m_path.emplace_back(Visit{m_matching.rowOf[next]}).row);
            }
        }
        for (std::size_t place = m_path.size(); place-- > 0;) {
            m_matching.rowOf[column] = m_path[place].row;
            std::swap(column, m_matching.columnOf[m_path[place].row]);
        }
        return !m_path.empty();
    }

    const IndexLists& m_rows;
    Matching& m_matching;
    const Context& m_context;
    std::vector<Index> m_lookedAt;
    /// The last phase in which each column was visited.
    std::vector<std::uint32_t> m_visits;
    std::uint32_t m_phase = 0;
    std::vector<Visit> m_path;
};

} // namespace

Matching maximumMatching(const RankedEntries& matrix, const IndexLists& rows, const Context& context)
{
    Matching matching{std::vector(rows.size(), kNoIndex), {}};
    matching.rowOf.assign(matrix.lengths[1], kNoIndex);
    std::vector<Index> unmatched;
    for (Index row = 0; row < rows.size(); ++row) {
        context.checkpoint();
        const Index index = (*matrix.used[0])[row];
        const Index column = matrix.used[1]->rankOf(index);
        if (matrix.used[1]->contains(index) && std::ranges::binary_search(rows[row], column)) {
            matching.columnOf[row] = column;
            matching.rowOf[column] = row;
        } else {
            unmatched.push_back(row);
        }
    }
    for (PathSearch search(rows, matching, context); search.runPhase(unmatched);) {
    }
    return matching;
}

} // namespace tenscope
