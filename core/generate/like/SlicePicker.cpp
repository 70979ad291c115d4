#include "core/generate/like/SlicePicker.h"

#include "core/base/Parallel.h"

#include <numeric>

namespace tenscope {
namespace {

constexpr double kLossOfDuplicate = 1e3;

} // namespace

SlicePicker::SlicePicker(const SubsetTuples& tuples, const Grouping& bins, bool isLastMode, Dealer& dealer)
    : m_dealer(dealer), m_isLastMode(isLastMode), m_subsets(tuples.subsets().size()),
      m_poolOf(bins.entries.size() * m_subsets.size()), m_isPicked(bins.entries.size()), m_wishes(m_subsets.size())
{
    std::vector<TupleGroups> pools(m_subsets.size());
    parallelFor(std::size_t{0}, m_subsets.size(), [&](std::size_t subset) {
        pools[subset] =
            tuples.subsets()[subset].within(bins, subset + 1 == m_subsets.size() ? &m_poolsPerBin : nullptr);
        Grouping grouping = subset == 0 ? bins : Grouping::of(pools[subset].tupleOf, pools[subset].count);
        for (std::size_t pool = 0; pool < grouping.ends.size(); ++pool) {
            m_subsets[subset].pools.push_back({grouping.beginOf(pool), grouping.ends[pool]});
        }
        m_subsets[subset].members = std::move(grouping.entries);
    });
    for (std::size_t entry = 0; entry < bins.entries.size(); ++entry) {
        for (std::size_t subset = 1; subset < pools.size(); ++subset) {
            m_poolOf[(entry * pools.size()) + subset] = pools[subset].tupleOf[entry];
        }
    }
    std::partial_sum(m_poolsPerBin.begin(), m_poolsPerBin.end(), m_poolsPerBin.begin());
}

void SlicePicker::limitCrowds(const TupleGroups& tuples, const Grouping& blocks,
                              std::span<const std::uint32_t> roomOfBlock)
{
    std::vector<std::uint32_t> perBlock;
    m_crowdOf = tuples.within(blocks, &perBlock).tupleOf;
    for (std::size_t block = 0; block < perBlock.size(); ++block) {
        m_crowds.insert(m_crowds.end(), perBlock[block], {roomOfBlock[block]});
    }
}

std::uint32_t SlicePicker::drawFrom(Subset& subset, std::uint32_t pool)
{
    for (Pool& own = subset.pools[pool]; own.begin < own.end;) {
        std::uint32_t& member = subset.members[m_dealer.within({own.begin, own.end})];
        if (!m_isPicked[member]) {
            return member;
        }
        member = subset.members[--own.end];
    }
    return kNone;
}

std::uint32_t SlicePicker::drawRepeating(Subset& subset)
{
    while (!subset.open.empty()) {
        std::uint32_t& pool = subset.open[m_dealer.below(subset.open.size())];
        if (const std::uint32_t entry = drawFrom(subset, pool); entry != kNone) {
            return entry;
        }
        pool = subset.open.back();
        subset.open.pop_back();
    }
    return kNone;
}

void SlicePicker::consider(std::uint32_t entry, Candidate& best) const
{
    if (entry == kNone) {
        return;
    }
    const Crowd* crowd = m_crowds.empty() ? nullptr : &m_crowds[m_crowdOf[entry]];
    double loss = crowd != nullptr && crowd->slice == m_slice && crowd->count >= crowd->room ? kLossOfDuplicate : 0;
    for (std::size_t subset = m_subsets.size(); loss < best.loss && subset-- > 1;) {
        loss += std::max(isNewIn(entry, subset) ? -m_wishes[subset] : m_wishes[subset], 0.0);
    }
    best = loss < best.loss ? Candidate{entry, loss} : best;
}

std::uint32_t SlicePicker::choose(std::uint32_t bin)
{
    constexpr int kRounds = 3;
    constexpr int kRoundsAgainstDuplicates = 8;
    Candidate best;
    for (int round = 0; best.loss > 0 && round < (best.loss < kLossOfDuplicate ? kRounds : kRoundsAgainstDuplicates);
         ++round) {
        for (std::size_t subset = m_subsets.size(); best.loss > 0 && subset-- > 1;) {
            if (m_wishes[subset] < 0) {
                consider(drawRepeating(m_subsets[subset]), best);
            }
        }
        if (best.loss > 0) {
            consider(drawFrom(m_subsets[0], bin), best);
        }
    }
    // In a slice that is nearly full, chance finds no free cell.
    for (Subset& whole = m_subsets.back(); best.loss >= kLossOfDuplicate && m_cursor < m_poolsPerBin[bin]; ++m_cursor) {
        if (whole.pools[m_cursor].slice != m_slice) {
            consider(drawFrom(whole, m_cursor), best);
        }
    }
    return best.entry;
}

void SlicePicker::fillSlice(std::uint32_t bin, std::uint64_t count, std::span<const double> rates,
                            std::vector<std::uint32_t>& picks)
{
    ++m_slice;
    // Only a slice that has a fair part of its bin's tuples may go through them all.
    const std::uint32_t firstPool = bin == 0 ? 0 : m_poolsPerBin[bin - 1];
    m_cursor = m_poolsPerBin[bin] - firstPool <= 16 * count ? firstPool : m_poolsPerBin[bin];
    std::ranges::for_each(m_subsets, [](Subset& subset) { subset.open.clear(); });
    for (std::uint64_t pick = 0; pick < count; ++pick) {
        for (std::size_t subset = 1; subset < m_subsets.size(); ++subset) {
            Subset& own = m_subsets[subset];
            own.owed += rates[subset - 1];
            own.asked += rates[subset - 1];
            m_wishes[subset] = m_isLastMode && subset + 1 == m_subsets.size()
                                   ? kLossOfDuplicate
                                   : (own.owed - 0.5) / (own.asked * own.asked);
        }
        const std::uint32_t entry = pick == 0 ? drawFrom(m_subsets[0], bin) : choose(bin);
        m_isPicked[entry] = true;
        picks.push_back(entry);
        if (!m_crowds.empty()) {
            Crowd& crowd = m_crowds[m_crowdOf[entry]];
            crowd = {crowd.room, crowd.slice == m_slice ? crowd.count + 1 : 1, m_slice};
        }
        for (std::size_t subset = 1; subset < m_subsets.size(); ++subset) {
            if (Subset& own = m_subsets[subset];
                std::exchange(own.pools[poolOf(entry, subset)].slice, m_slice) != m_slice) {
                own.open.push_back(poolOf(entry, subset));
                --own.owed;
            }
        }
    }
}

} // namespace tenscope
