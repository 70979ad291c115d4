#include "core/generate/like/TupleGroups.h"

#include "core/base/Parallel.h"

#include <numeric>

namespace tenscope {

Grouping Grouping::of(std::span<const std::uint32_t> groupOf, std::size_t groups)
{
    Grouping grouping{std::vector<std::uint32_t>(groupOf.size()), std::vector<std::uint32_t>(groups)};
    for (const std::uint32_t group : groupOf) {
        ++grouping.ends[group];
    }
    std::exclusive_scan(grouping.ends.begin(), grouping.ends.end(), grouping.ends.begin(), 0U);
    for (std::uint32_t entry = 0; entry < groupOf.size(); ++entry) {
        grouping.entries[grouping.ends[groupOf[entry]]++] = entry;
    }
    return grouping;
}

TupleGroups TupleGroups::within(const Grouping& slices, std::vector<std::uint32_t>* perSlice) const
{
    TupleGroups longer{std::vector<std::uint32_t>(tupleOf.size()), 0};
    // For each tuple, one more than its latest longer one.
    std::vector<std::uint32_t> latest(count);
    for (std::size_t slice = 0; slice < slices.ends.size(); ++slice) {
        const std::uint32_t first = longer.count;
        for (const std::uint32_t entry : slices[slice]) {
            std::uint32_t& own = latest[tupleOf[entry]];
            own = own > first ? own : ++longer.count;
            longer.tupleOf[entry] = own - 1;
        }
        if (perSlice != nullptr) {
            perSlice->push_back(longer.count - first);
        }
    }
    return longer;
}

void SubsetTuples::addMode(const Grouping& slices)
{
    const std::size_t before = m_subsets.size();
    if (!m_keepsAll && before > 1) {
        m_subsets.back() = m_subsets.back().within(slices);
        return;
    }
    m_subsets.resize(2 * before);
    parallelFor(std::size_t{0}, before,
                [&](std::size_t subset) { m_subsets[before + subset] = m_subsets[subset].within(slices); });
}

} // namespace tenscope
