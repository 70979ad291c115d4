#include "core/ops/order/cluster/BlockModel.h"

#include "core/base/Parallel.h"
#include "core/platform/Vectorized.h"

#include <tbb/enumerable_thread_specific.h>

#include <cmath>
#include <numbers>
#include <numeric>

namespace tenscope {
namespace {

constexpr std::size_t kLanes = 8;

double logFactorial(std::uint64_t count)
{
    static const std::vector<double> kSmall = [] {
        std::vector<double> table(4096);
        for (std::size_t k = 2; k < table.size(); ++k) {
            table[k] = table[k - 1] + std::log(static_cast<double>(k));
        }
        return table;
    }();
    const auto n = static_cast<double>(count);
    return count < kSmall.size()
               ? kSmall[count]
               : ((n + 0.5) * std::log(n)) - n + (std::log(2 * std::numbers::pi) / 2) + (1 / (12 * n));
}

/// The logarithm of the number of ways to interleave two lists.
double logInterleavings(std::uint64_t a, std::uint64_t b)
{
    return a == 0 || b == 0 ? 0 : logFactorial(a + b) - logFactorial(a) - logFactorial(b);
}

double sumOfLogFactorials(std::span<const std::uint64_t> counts)
{
    return std::accumulate(counts.begin(), counts.end(), 0.0,
                           [](double sum, std::uint64_t count) { return sum + logFactorial(count); });
}

/// `fits` has a row of `width` numbers for each context, and a last one to start from. Returns the column with the
/// greatest sum over a slice's contexts.
TENSCOPE_VECTORIZED std::uint8_t bestFitFor(std::span<const Index> contexts, std::span<const float> fits,
                                            std::size_t width)
{
    using Lanes = float __attribute__((vector_size(kLanes * sizeof(float)), aligned(alignof(float))));
    std::size_t best = 0;
    float highest = -HUGE_VALF;
    for (std::size_t first = 0; first < width; first += kLanes) {
        Lanes sums = *reinterpret_cast<const Lanes*>(&fits[fits.size() - width + first]);
        for (const Index context : contexts) {
            sums += *reinterpret_cast<const Lanes*>(&fits[(context * width) + first]);
        }
        for (std::size_t lane = 0; lane < kLanes; ++lane) {
            best = sums[lane] > highest ? first + lane : best;
            highest = std::max(highest, float{sums[lane]});
        }
    }
    return static_cast<std::uint8_t>(best);
}

/// The logarithm of how much more often than usual each group meets each context, and then of the groups' sizes.
std::vector<float> fitsOf(const GroupProfiles& profiles, std::span<const std::uint64_t> sizes, std::size_t width)
{
    std::vector<double> usual(profiles.contexts);
    for (std::size_t group = 0; group < profiles.groups; ++group) {
        std::ranges::transform(usual, profiles[group], usual.begin(),
                               [](double sum, std::uint64_t count) { return sum + static_cast<double>(count); });
    }
    const double all = std::reduce(usual.begin(), usual.end());
    // So many entries of the usual kind are added to each group, so that no context rules a group out.
    const double added =
        0.5 * static_cast<double>(std::ranges::count_if(usual, [](double count) { return count > 0; }));
    std::vector<float> fits((profiles.contexts + 1) * width);
    std::ranges::fill(std::span(fits).last(width), -HUGE_VALF);
    for (std::size_t group = 0; group < profiles.groups; ++group) {
        const double total = static_cast<double>(profiles.entriesOf(group)) + added;
        for (std::size_t context = 0; context < profiles.contexts; ++context) {
            const double lift = static_cast<double>(profiles[group][context]) * all / std::max(usual[context], 1.0);
            fits[(context * width) + group] = std::log(static_cast<float>((lift + added) / total));
        }
        fits[(profiles.contexts * width) + group] = std::log(static_cast<float>(sizes[group]));
    }
    return fits;
}

} // namespace

std::uint64_t GroupProfiles::entriesOf(std::size_t group) const
{
    const std::span<const std::uint64_t> own = (*this)[group];
    return std::reduce(own.begin(), own.end());
}

BlockModel::BlockModel(std::vector<GroupNumbers> groups) : m_groups(groups.size()), m_sizes(groups.size())
{
    for (std::size_t mode = 0; mode < groups.size(); ++mode) {
        adopt(mode, std::move(groups[mode]), 0);
    }
}

std::size_t BlockModel::blocks() const
{
    return std::transform_reduce(m_sizes.begin(), m_sizes.end(), std::size_t{1}, std::multiplies(), std::ranges::size);
}

void BlockModel::adopt(std::size_t mode, GroupNumbers groups, std::size_t least)
{
    std::array<std::uint64_t, 256> counts{};
    std::ranges::for_each(groups, [&](std::uint8_t group) { ++counts[group]; });
    std::array<std::uint8_t, 256> numbers{};
    std::vector<std::uint64_t> sizes;
    for (std::size_t group = 0; group < counts.size(); ++group) {
        if (counts[group] > 0) {
            numbers[group] = static_cast<std::uint8_t>(sizes.size());
            sizes.push_back(counts[group]);
        }
    }
    if (sizes.size() >= least) {
        std::ranges::for_each(groups, [&](std::uint8_t& group) { group = numbers[group]; });
        m_groups[mode] = std::move(groups);
        m_sizes[mode] = std::move(sizes);
    }
}

Column<Index> BlockModel::contextsOf(std::size_t mode, std::size_t count, const Columns& columns,
                                     const Context& context) const
{
    auto contexts = Column<Index>::ofSize(count);
    forEachBlock(count, context, [&, target = contexts.data()](std::size_t begin, std::size_t end) {
        Index stride = 1;
        for (std::size_t other = 0; other < m_groups.size(); ++other) {
            if (other != mode) {
                const std::uint8_t* groups = m_groups[other].data();
                const Index* indices = columns(other).data();
                for (std::size_t i = begin; i < end; ++i) {
                    target[i] += stride * groups[indices[i]];
                }
                stride *= static_cast<Index>(groupsIn(other));
            }
        }
    });
    return contexts;
}

GroupProfiles BlockModel::countProfiles(std::size_t mode, const IndexLists& slices, std::span<const Index> contexts,
                                        const Context& context) const
{
    GroupProfiles profiles{groupsIn(mode), blocks() / groupsIn(mode), std::vector<std::uint64_t>(blocks())};
    tbb::enumerable_thread_specific<std::vector<std::uint64_t>> parts(profiles.counts);
    const auto count = [&](std::size_t begin, std::size_t end) {
        std::uint64_t* counts = parts.local().data();
        for (std::size_t index = begin; index < end; ++index) {
            std::uint64_t* own = counts + (m_groups[mode][index] * profiles.contexts);
            std::ranges::for_each(slices.partOf(contexts, index), [own](Index met) { ++own[met]; });
        }
    };
    forEachBlock(slices.size(), context, count, (slices.size() / 64) + 1);
    for (const std::vector<std::uint64_t>& part : parts) {
        std::ranges::transform(profiles.counts, part, profiles.counts.begin(), std::plus());
    }
    return profiles;
}

void BlockModel::moveIndices(std::size_t mode, std::size_t least, const IndexLists& slices,
                             std::span<const Index> contexts, const Context& context)
{
    const std::size_t width = (groupsIn(mode) + kLanes - 1) / kLanes * kLanes;
    const std::vector<float> fits = fitsOf(countProfiles(mode, slices, contexts, context), m_sizes[mode], width);
    GroupNumbers moved(slices.size());
    forEachInParallel(slices.size(), context, [&](std::size_t index) {
        moved[index] = bestFitFor(slices.partOf(contexts, index), fits, width);
    });
    adopt(mode, std::move(moved), least);
}

void BlockModel::reassign(std::size_t mode, std::size_t least, const SlicedEntries& entries, const Context& context)
{
    const IndexLists& slices = entries.slices(mode);
    const std::size_t count = slices.items().size();
    const Column<Index> contexts =
        contextsOf(mode, count, [&](std::size_t other) { return entries.lists(mode, other).items(); }, context);
    moveIndices(mode, least, slices, {contexts.data(), count}, context);
}

void BlockModel::reassign(std::size_t mode, std::size_t least, const IndexColumns& entries, const Context& context)
{
    const Column<Index> contexts =
        contextsOf(mode, entries.size(), [&](std::size_t other) { return entries.columns[other]; }, context);
    const IndexLists slices(entries.columns[mode], {contexts.data(), entries.size()}, entries.lengths[mode], context);
    moveIndices(mode, least, slices, slices.items(), context);
}

void BlockModel::merge(std::size_t mode, std::span<const Merge> merges)
{
    std::array<std::uint8_t, 256> targets{};
    std::iota(targets.begin(), targets.end(), std::uint8_t{0});
    std::ranges::for_each(merges, [&](const Merge& pair) { targets[pair.second] = pair.first; });
    GroupNumbers groups = m_groups[mode];
    std::ranges::for_each(groups, [&](std::uint8_t& group) { group = targets[group]; });
    adopt(mode, std::move(groups), 0);
}

void BlockModel::recount(const SlicedEntries& entries, const Context& context)
{
    // The last mode's profiles are the blocks, in their order.
    const std::size_t last = m_groups.size() - 1;
    const IndexLists& slices = entries.slices(last);
    const std::size_t count = slices.items().size();
    const Column<Index> contexts =
        contextsOf(last, count, [&](std::size_t other) { return entries.lists(last, other).items(); }, context);
    m_blockCounts = countProfiles(last, slices, {contexts.data(), count}, context).counts;
}

GroupProfiles BlockModel::profilesOf(std::size_t mode) const
{
    GroupProfiles profiles{groupsIn(mode), blocks() / groupsIn(mode), m_blockCounts};
    std::size_t inner = 1;
    for (std::size_t before = 0; before < mode; ++before) {
        inner *= groupsIn(before);
    }
    for (std::size_t run = 0; run < m_blockCounts.size() / inner; ++run) {
        std::copy_n(&m_blockCounts[run * inner], inner,
                    &profiles.counts[(run % profiles.groups * profiles.contexts) + (run / profiles.groups * inner)]);
    }
    return profiles;
}

double BlockModel::descriptionLength() const
{
    double length = logInterleavings(blocks() - 1, std::reduce(m_blockCounts.begin(), m_blockCounts.end())) -
                    sumOfLogFactorials(m_blockCounts);
    for (std::size_t mode = 0; mode < m_groups.size(); ++mode) {
        const GroupProfiles profiles = profilesOf(mode);
        for (std::size_t group = 0; group < profiles.groups; ++group) {
            length += logFactorial(profiles.entriesOf(group));
        }
        length += logInterleavings(profiles.groups - 1, m_groups[mode].size() - profiles.groups) -
                  sumOfLogFactorials(m_sizes[mode]);
    }
    return length;
}

std::vector<BlockModel::Merge> BlockModel::mergesIn(std::size_t mode, const Context& context) const
{
    const GroupProfiles profiles = profilesOf(mode);
    const std::size_t groups = profiles.groups;
    if (groups < 2) {
        return {};
    }
    const std::uint64_t entries = std::reduce(m_blockCounts.begin(), m_blockCounts.end());
    const std::uint64_t spare = m_groups[mode].size() - groups;
    const double saved = logInterleavings(blocks() - 1, entries) -
                         logInterleavings(blocks() - profiles.contexts - 1, entries) +
                         logInterleavings(groups - 1, spare) - logInterleavings(groups - 2, spare + 1);
    std::vector<Merge> merges(groups * (groups - 1) / 2);
    forEachInParallel(groups, context, [&](std::size_t b) {
        for (std::size_t a = 0; a < b; ++a) {
            const double shared = std::inner_product(profiles[a].begin(), profiles[a].end(), profiles[b].begin(), 0.0,
                                                     std::plus(), logInterleavings);
            const double cost = logInterleavings(profiles.entriesOf(a), profiles.entriesOf(b)) - shared -
                                logInterleavings(m_sizes[mode][a], m_sizes[mode][b]) - saved;
            merges[(b * (b - 1) / 2) + a] = {cost, static_cast<std::uint8_t>(a), static_cast<std::uint8_t>(b)};
        }
    });
    std::ranges::sort(merges);
    return merges;
}

} // namespace tenscope
