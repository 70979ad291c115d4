#include "core/generate/like/DealtCells.h"
#include "core/generate/like/TupleCounts.h"
#include "core/tensor/build/TensorMaker.h"

#include <cstring>
#include <utility>

namespace tenscope {
namespace {

/// Hands out the free cells of a box: at random while that works, and then in turn.
class FreeCells {
public:
    explicit FreeCells(std::vector<IndexRange> box) : m_box(std::move(box))
    {
        std::ranges::transform(m_box, m_next.begin(), [](IndexRange range) { return static_cast<Index>(range.begin); });
    }

    bool take(std::span<Index> cell, TupleCounts& taken, Dealer& dealer)
    {
        for (int attempt = 0; attempt < 16 && m_hasMore; ++attempt) {
            std::ranges::transform(m_box, cell.begin(),
                                   [&](IndexRange range) { return static_cast<Index>(dealer.within(range)); });
            if (taken.take(cell)) {
                return true;
            }
        }
        while (m_hasMore) {
            std::copy_n(m_next.begin(), cell.size(), cell.begin());
            m_hasMore = advanceInBox(m_next, m_box);
            if (taken.take(cell)) {
                return true;
            }
        }
        return false;
    }

private:
    std::vector<IndexRange> m_box;
    Cell m_next{};
    bool m_hasMore = true;
};

class Separation {
public:
    Separation(DealtCells& cells, Dealer& dealer, const Context& context)
        : m_cells(cells), m_dealer(dealer), m_context(context), m_taken(cells.count + 1)
    {
    }

    std::size_t run()
    {
        std::vector<std::pair<std::size_t, std::size_t>> repeats;
        std::vector<FreeCells> blocks;
        for (const auto& [entries, box] : m_cells.blocks) {
            m_context.checkpoint();
            for (std::size_t entry = entries.begin; entry < entries.end; ++entry) {
                if (!m_taken.take(m_cells.cellOf(entry))) {
                    repeats.emplace_back(entry, blocks.size());
                }
            }
            blocks.emplace_back(box);
        }
        const std::size_t found = repeats.size();
        std::erase_if(repeats, [&](const auto& repeat) {
            m_context.checkpoint();
            const auto [entry, block] = repeat;
            return joinFiber(m_cells.cellOf(entry), m_cells.blocks[block]) ||
                   borrowIndices(m_cells.cellOf(entry), m_cells.blocks[block]) ||
                   blocks[block].take(m_cells.cellOf(entry), m_taken, m_dealer);
        });
        std::vector<IndexRange> whole;
        std::ranges::transform(m_cells.shape.sizes(), std::back_inserter(whole),
                               [](std::uint64_t size) { return IndexRange{0, size}; });
        FreeCells anywhere(whole);
        for (const auto& [entry, block] : repeats) {
            m_context.checkpoint();
            bool isPlaced = false;
            for (int attempt = 0; attempt < 16 && !isPlaced; ++attempt) {
                const auto other =
                    std::ranges::upper_bound(m_cells.blocks, m_dealer.below(m_cells.count), {},
                                             [](const DealtCells::Block& own) { return own.entries.end; });
                isPlaced = blocks[other - m_cells.blocks.begin()].take(m_cells.cellOf(entry), m_taken, m_dealer);
            }
            if (!isPlaced) {
                anywhere.take(m_cells.cellOf(entry), m_taken, m_dealer);
            }
        }
        const bool isNearlyFull = 2.0L * m_cells.count > m_cells.shape.cells() || m_cells.modes.size() == 2;
        // In a tensor that is nearly full, moves in one mode free the cells that another needs.
        for (std::size_t turn = 0;
             found > 0 && turn < std::clamp<std::size_t>(2'000'000 / m_cells.count, 2, 8) * m_cells.modes.size();
             ++turn) {
            // In a sparser one, moves in other modes than the last would break its fibers up.
            if (const std::size_t mode = turn % m_cells.modes.size(); mode == m_cells.lastMode || isNearlyFull) {
                restoreSlices(mode);
            }
        }
        return found;
    }

private:
    /// Looks for a free cell in the entry's own fiber along the last mode, and then in those of others in its block.
    bool joinFiber(std::span<Index> cell, const DealtCells::Block& block)
    {
        const IndexRange range = block.box[m_cells.lastMode];
        for (int fiber = 0; fiber < 24; ++fiber) {
            for (std::uint64_t step = 0, start = m_dealer.below(range.size());
                 step < std::min<std::uint64_t>(range.size(), 16); ++step) {
                cell[m_cells.lastMode] = static_cast<Index>(range.begin + ((start + step) % range.size()));
                if (m_taken.take(cell)) {
                    return true;
                }
            }
            const std::span<const Index> other = m_cells.cellOf(m_dealer.within(block.entries));
            std::memmove(cell.data(), other.data(), other.size_bytes());
        }
        return false;
    }

    /// Gives an entry indices that others have in the block's bins, which opens a fiber but no slice.
    bool borrowIndices(std::span<Index> cell, const DealtCells::Block& block)
    {
        for (int attempt = 0; attempt < 64; ++attempt) {
            const std::size_t mode = m_dealer.below(cell.size());
            const std::span<const Index> indices = m_cells.modes[mode].indices;
            // The slices follow each other bin by bin.
            const auto first =
                std::ranges::partition_point(indices, [&](Index index) { return index < block.box[mode].begin; });
            const auto last =
                std::partition_point(first, indices.end(), [&](Index index) { return index < block.box[mode].end; });
            cell[mode] = first != last ? first[static_cast<std::ptrdiff_t>(m_dealer.below(last - first))] : cell[mode];
            if (m_taken.take(cell)) {
                return true;
            }
        }
        return false;
    }

    bool tryToMove(std::span<Index> cell, std::size_t mode, Index index)
    {
        const std::uint64_t before = TupleCounts::hashOf(cell);
        const Index old = std::exchange(cell[mode], index);
        if (!m_taken.take(cell)) {
            cell[mode] = old;
            return false;
        }
        m_taken.remove(before);
        return true;
    }

    /// For each slice, how many more entries it has than it was dealt; and for each entry its slice, if it is in one.
    std::vector<std::int64_t> surplusesOf(std::size_t mode, std::vector<std::uint32_t>& sliceOf)
    {
        const DealtCells::Mode& own = m_cells.modes[mode];
        std::vector<std::pair<Index, std::uint32_t>> byIndex;
        byIndex.reserve(own.indices.size());
        for (std::uint32_t slice = 0; slice < own.indices.size(); ++slice) {
            byIndex.emplace_back(own.indices[slice], slice);
        }
        std::ranges::sort(byIndex);
        std::vector<std::int64_t> surpluses(own.indices.size() + 1);
        for (std::uint32_t slice = 0; slice < own.indices.size(); ++slice) {
            for (const std::uint32_t entry : own.slices[slice]) {
                sliceOf[entry] = slice;
                if (const Index index = m_cells.cellOf(entry)[mode]; index != own.indices[slice]) {
                    const auto found = std::ranges::lower_bound(byIndex, std::pair(index, 0U));
                    sliceOf[entry] = found != byIndex.end() && found->first == index
                                         ? found->second
                                         : static_cast<std::uint32_t>(byIndex.size());
                    ++surpluses[sliceOf[entry]];
                    --surpluses[slice];
                }
            }
        }
        return surpluses;
    }

    /// An entry may also go to a slice that lacks nothing, which can then pass another on.
    void restoreSlices(std::size_t mode)
    {
        const DealtCells::Mode& own = m_cells.modes[mode];
        std::vector<std::uint32_t> sliceOf(m_cells.count);
        std::vector<std::int64_t> surpluses = surplusesOf(mode, sliceOf);
        const Grouping slices = Grouping::of(sliceOf, surpluses.size());
        const Grouping bins = Grouping::of(own.bins, own.bins.back() + 1);
        const std::size_t effort = std::clamp<std::size_t>(2'000'000 / m_cells.count, 2, 16);
        for (std::size_t bin = 0; bin < bins.ends.size(); ++bin) {
            std::vector<std::uint32_t> lacking;
            std::ranges::copy_if(bins[bin], std::back_inserter(lacking),
                                 [&](std::uint32_t slice) { return surpluses[slice] < 0; });
            for (const std::uint32_t giver : lacking.empty() ? std::span<const std::uint32_t>() : bins[bin]) {
                m_context.checkpoint();
                for (std::size_t attempt = 0; surpluses[giver] > 0 && attempt < effort * slices[giver].size();
                     ++attempt) {
                    const std::span<const std::uint32_t> takers = attempt < slices[giver].size() ? lacking : bins[bin];
                    const std::uint32_t taker = takers[m_dealer.below(takers.size())];
                    const std::span<Index> cell = m_cells.cellOf(slices[giver][m_dealer.below(slices[giver].size())]);
                    if (surpluses[giver] > surpluses[taker] + 1 && cell[mode] == own.indices[giver] &&
                        tryToMove(cell, mode, own.indices[taker])) {
                        --surpluses[giver];
                        ++surpluses[taker];
                    }
                }
            }
        }
    }

    DealtCells& m_cells;
    Dealer& m_dealer;
    const Context& m_context;
    TupleCounts m_taken;
};

} // namespace

std::size_t separateDuplicates(DealtCells& cells, Dealer& dealer, const Context& context)
{
    return Separation(cells, dealer, context).run();
}

} // namespace tenscope
