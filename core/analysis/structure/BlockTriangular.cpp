#include "core/analysis/structure/BlockTriangular.h"

#include "core/analysis/structure/Matching.h"
#include "core/platform/SpillFile.h"

#include <algorithm>

namespace tenscope {
namespace {

/// The matched lines that alternating paths reach from the unmatched ones. A line is a row, or else a column.
std::vector<Index> reachedFromUnmatched(const IndexLists& lines, std::span<const Index> partnerOfLine,
                                        std::span<const Index> lineOfPartner, const Context& context)
{
    std::vector<Index> queue = numbersBelow(lines.size());
    std::erase_if(queue, [&](Index line) { return partnerOfLine[line] != kNoIndex; });
    const auto unmatched = std::ssize(queue);
    std::vector<bool> isReached(lineOfPartner.size());
    for (std::size_t next = 0; next < queue.size(); ++next) {
        context.checkpoint();
        for (const Index crossing : lines[queue[next]]) {
            if (!isReached[crossing]) {
                isReached[crossing] = true;
                queue.push_back(lineOfPartner[crossing]);
            }
        }
    }
    return {queue.begin() + unmatched, queue.end()};
}

/// Tarjan's search for the strong components of the graph in which a column leads to the other columns of its row.
class StrongComponents {
public:
    /// Columns that have a block already are left out. The others get blocks that count down from `nextBlock`, so that
    /// no column leads to one of a lower block.
    StrongComponents(const IndexLists& rows, const Matching& matching, std::vector<Index>& blocks, Index nextBlock)
        : m_rows(rows), m_matching(matching), m_blocks(blocks), m_lowest(blocks.size(), kNoIndex),
          m_nextBlock(nextBlock)
    {
    }

    void searchFrom(Index start, const Context& context)
    {
        if (m_blocks[start] == kNoIndex) {
            enter(start);
        }
        while (!m_path.empty()) {
            context.checkpoint();
            Visit& visit = m_path.back();
            if (visit.rest.empty()) {
                leave();
            } else if (const Index next = visit.rest.front();
                       m_blocks[next] == kNoIndex && m_lowest[next] == kNoIndex) {
                enter(next);
            } else {
                m_lowest[visit.column] =
                    std::min(m_lowest[visit.column], m_blocks[next] == kNoIndex ? m_lowest[next] : kNoIndex);
                visit.rest = visit.rest.subspan(1);
            }
        }
    }

private:
    struct Visit {
        Index column;
        /// Its place on the stack of open columns.
        Index place;
        std::span<const Index> rest;
    };

    void enter(Index column)
    {
        m_lowest[column] = static_cast<Index>(m_open.size());
        m_path.push_back({column, m_lowest[column], m_rows[m_matching.rowOf[column]]});
        m_open.push_back(column);
    }

    void leave()
    {
        if (const Visit& visit = m_path.back(); m_lowest[visit.column] == visit.place) {
            std::ranges::for_each(std::span(m_open).subspan(visit.place),
                                  [this](Index column) { m_blocks[column] = m_nextBlock; });
            m_open.resize(visit.place);
            --m_nextBlock;
        }
        m_path.pop_back();
    }

    const IndexLists& m_rows;
    const Matching& m_matching;
    std::vector<Index>& m_blocks;
    std::vector<Index> m_lowest;
    Index m_nextBlock;
    std::vector<Index> m_open;
    std::vector<Visit> m_path;
};

/// A number for each column's block. 0 is the underdetermined block, `over` the overdetermined one, and the number
/// after it marks the unmatched columns. Most numbers between them are not used.
std::vector<Index> blocksOfColumns(const RankedEntries& matrix, const IndexLists& rows, const Matching& matching,
                                   Index over, const Context& context)
{
    std::vector<Index> blocks(matching.rowOf.size());
    std::ranges::transform(matching.rowOf, blocks.begin(),
                           [over](Index row) { return row == kNoIndex ? over + 1 : kNoIndex; });
    if (std::ranges::count(matching.rowOf, kNoIndex) > 0) {
        const IndexLists columns(matrix.columns[1], matrix.columns[0], blocks.size(), context);
        for (const Index column : reachedFromUnmatched(columns, matching.rowOf, matching.columnOf, context)) {
            blocks[column] = 0;
        }
    }
    for (const Index row : reachedFromUnmatched(rows, matching.columnOf, matching.rowOf, context)) {
        blocks[matching.columnOf[row]] = over;
    }
    // From the last column on, so that a matrix which is in this form already keeps its order.
    StrongComponents search(rows, matching, blocks, over - 1);
    for (auto column = static_cast<Index>(blocks.size()); column-- > 0;) {
        search.searchFrom(column, context);
    }
    return blocks;
}

} // namespace

BlockTriangularForm blockTriangularFormOf(const RankedEntries& matrix, const Context& context)
{
    requireRoomForColumns(context, 12 * static_cast<double>(matrix.size()), "its blocks");
    context.memory.require(40 * static_cast<double>(matrix.vertices), "its rows and columns");
    const IndexLists rows(matrix.columns[0], matrix.columns[1], matrix.lengths[0], context);
    const Matching matching = maximumMatching(matrix, rows, context);
    const auto over = static_cast<Index>(matrix.lengths[1] + 1);
    const std::vector<Index> allColumns = numbersBelow(matrix.lengths[1]);
    const IndexLists blocks(blocksOfColumns(matrix, rows, matching, over, context), allColumns, std::size_t{over} + 2,
                            context);

    BlockTriangularForm form;
    form.structuralRank = blocks.startOf(over + 1);
    form.orders[1].assign(blocks.items().begin(), blocks.items().end());
    for (const Index column : blocks.items().first(form.structuralRank)) {
        form.orders[0].push_back(matching.rowOf[column]);
    }
    std::ranges::copy_if(numbersBelow(rows.size()), std::back_inserter(form.orders[0]),
                         [&](Index row) { return matching.columnOf[row] == kNoIndex; });

    using enum Group::Role;
    const auto addGroup = [&](Group::Role role, std::size_t rowEnd, std::size_t columnEnd) {
        form.groups[0].groups.push_back({static_cast<Index>(rowEnd), role});
        form.groups[1].groups.push_back({static_cast<Index>(columnEnd), role});
    };
    const std::size_t spareRows = rows.size() - form.structuralRank;
    const std::size_t spareColumns = blocks[over + 1].size();
    for (Index block = 0; block <= over; ++block) {
        if (const std::size_t side = blocks[block].size(); side > 0) {
            const std::size_t end = blocks.startOf(block + 1);
            addGroup(block == 0 ? Underdetermined : (block == over ? Overdetermined : Block),
                     block == over ? rows.size() : end, end);
            form.largestBlock =
                std::max(form.largestBlock, side + (block == 0 ? spareColumns : (block == over ? spareRows : 0)));
            ++form.blocks;
        }
    }
    if (spareColumns > 0) {
        addGroup(UnmatchedColumns, rows.size(), allColumns.size());
    }
    return form;
}

} // namespace tenscope
