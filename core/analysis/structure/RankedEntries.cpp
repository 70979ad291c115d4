#include "core/analysis/structure/RankedEntries.h"

#include "core/analysis/structure/IndexLists.h"
#include "core/base/Parallel.h"
#include "core/platform/SpillFile.h"

#include <atomic>
#include <bit>

namespace tenscope {
namespace {

std::vector<Index> distinctIndices(const std::vector<std::span<const Index>>& columns, std::uint64_t length,
                                   const Context& context)
{
    std::vector<Index> indices;
    if (length / 8 > columns.front().size()) {
        std::vector<std::uint64_t> all;
        std::ranges::for_each(columns, [&](auto column) { all.insert(all.end(), column.begin(), column.end()); });
        sortWords(all, context);
        indices.assign(all.begin(), std::ranges::unique(all).begin());
        return indices;
    }
    std::vector<std::uint8_t> isUsed(length);
    for (const std::span<const Index> column : columns) {
        forEachBlock(column.size(), context, [column, marks = isUsed.data()](std::size_t begin, std::size_t end) {
            for (const Index index : column.subspan(begin, end - begin)) {
                // Writing only once keeps the cores from taking the memory from each other.
                if (const std::atomic_ref mark(marks[index]); mark.load(std::memory_order_relaxed) == 0) {
                    mark.store(1, std::memory_order_relaxed);
                }
            }
        });
    }
    indices.reserve(std::ranges::count(isUsed, 1));
    for (std::size_t index = 0; index < length; ++index) {
        if (isUsed[index] != 0) {
            indices.push_back(static_cast<Index>(index));
        }
    }
    return indices;
}

} // namespace

UsedIndices::UsedIndices(const std::vector<std::span<const Index>>& columns, std::uint64_t length,
                         const Context& context)
    : m_indices(distinctIndices(columns, length, context))
{
    m_size = m_indices.size();
    if (m_size == 0 || m_indices.back() == m_size - 1) {
        m_indices = {};
        return;
    }
    m_shift = static_cast<int>(std::bit_width(m_indices.back() / (4 * m_size)));
    for (std::size_t rank = 0; rank < m_size; ++rank) {
        m_firstRanks.resize((std::uint64_t{m_indices[rank]} >> m_shift) + 1, static_cast<Index>(rank));
    }
    m_firstRanks.push_back(static_cast<Index>(m_size));
}

Index UsedIndices::rankOf(Index index) const
{
    const std::size_t run = std::uint64_t{index} >> m_shift;
    if (run + 1 >= m_firstRanks.size()) {
        return static_cast<Index>(hasNoGaps() ? std::min<std::size_t>(index, m_size) : m_size);
    }
    const Index* all = m_indices.data();
    return m_shift == 0 ? m_firstRanks[run]
                        : static_cast<Index>(
                              std::lower_bound(all + m_firstRanks[run], all + m_firstRanks[run + 1], index) - all);
}

Index UsedIndices::unused(std::uint64_t before) const
{
    const auto liesBefore = [&](const Index& index) {
        return index - static_cast<std::uint64_t>(&index - m_indices.data()) <= before;
    };
    return static_cast<Index>(
        before + (hasNoGaps() ? m_size : std::ranges::partition_point(m_indices, liesBefore) - m_indices.begin()));
}

UsedPtr usedIn(const SparseTensor& tensor, const std::vector<std::size_t>& modes, const Context& context)
{
    std::vector<std::span<const Index>> columns(modes.size());
    std::ranges::transform(modes, columns.begin(), [&](std::size_t mode) { return tensor.indices(mode); });
    return std::make_shared<const UsedIndices>(columns, tensor.shape()[modes.front()], context);
}

bool isSquareMatrix(const Shape& shape)
{
    return shape.order() == 2 && shape[0] == shape[1];
}

std::span<Index> IndexColumns::addColumn(std::size_t size, std::size_t length, const Context& context)
{
    const std::span column(storage.emplace_back(Column<Index>::ofSize(size, context.spill)).data(), size);
    columns.emplace_back(column);
    lengths.push_back(length);
    return column;
}

std::vector<double> IndexColumns::countsOf(std::size_t mode, const Context& context) const
{
    std::vector<double> counts(lengths[mode]);
    for (const Index number : columns[mode]) {
        context.checkpoint();
        ++counts[number];
    }
    return counts;
}

RankedEntries::RankedEntries(const SparseTensor& tensor, Square square, const Context& context)
    : areTogether(square == Square::Together && isSquareMatrix(tensor.shape()))
{
    requireRoomForColumns(context, 4 * static_cast<double>(tensor.nnz() * tensor.order()), "its pattern");
    for (std::size_t mode = 0; mode < tensor.order(); ++mode) {
        const bool isShared = areTogether && mode == 1;
        used.push_back(isShared ? used.front()
                                : usedIn(tensor, areTogether ? modesBut(tensor) : std::vector{mode}, context));
        const UsedIndices& own = *used.back();
        firstVertices.push_back(static_cast<Index>(isShared ? 0 : vertices));
        vertices += isShared ? 0 : own.size();
        if (vertices >= UINT32_MAX) {
            throw LimitError("over 2^32 of its indices have entries");
        }
        const std::span<const Index> indices = tensor.indices(mode);
        if (own.hasNoGaps()) {
            columns.push_back(indices);
            lengths.push_back(own.size());
            continue;
        }
        const std::span<Index> ranks = addColumn(indices.size(), own.size(), context);
        forEachBlock(indices.size(), context, [&](std::size_t begin, std::size_t end) {
            for (std::size_t i = begin; i < end; ++i) {
                ranks[i] = own.rankOf(indices[i]);
            }
        });
    }
}

} // namespace tenscope
