#include "core/ops/order/cluster/BlockModel.h"

#include "core/base/Parallel.h"
#include "core/ops/order/cluster/ScoreTable.h"
#include "core/platform/Vectorized.h"

#include <tbb/enumerable_thread_specific.h>

#include <cmath>
#include <numbers>
#include <numeric>

namespace tenscope {
namespace {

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

/// `contexts` are those of the slices' entries.
TENSCOPE_VECTORIZED void findBestFits(const IndexLists& slices, IndexRange indices, const Index* contexts,
                                      const ScoreTable& fits, std::uint8_t* groups)
{
    for (std::size_t index = indices.begin; index < indices.end; ++index) {
        groups[index] = fits.bestFor({contexts, slices[index].size()});
        contexts += slices[index].size();
    }
}

/// A context scores the logarithm of how much more often than usual a group meets it. Large groups start ahead.
ScoreTable fitsOf(const GroupProfiles& profiles, std::span<const std::uint64_t> sizes)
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
    ScoreTable fits(profiles.contexts, profiles.groups);
    for (std::size_t group = 0; group < profiles.groups; ++group) {
        const double total = static_cast<double>(profiles.entriesOf(group)) + added;
        for (std::size_t context = 0; context < profiles.contexts; ++context) {
            const double lift = static_cast<double>(profiles[group][context]) * all / std::max(usual[context], 1.0);
            fits.set(context, group, std::log(static_cast<float>((lift + added) / total)));
        }
        fits.setStart(group, std::log(static_cast<float>(sizes[group])));
    }
    return fits;
}

} // namespace

std::uint64_t GroupProfiles::entriesOf(std::size_t group) const
{
    const std::span<const std::uint64_t> own = (*this)[group];
    return std::reduce(own.begin(), own.end());
}

BlockModel::BlockModel(std::vector<GroupNumbers> groups, const SlicedEntries& entries, const Context& context)
    : m_groups(std::move(groups)), m_sizes(m_groups.size())
{
    for (std::size_t mode = 0; mode < m_groups.size(); ++mode) {
        m_sizes[mode].resize(std::ranges::max(m_groups[mode]) + 1);
        std::ranges::for_each(m_groups[mode], [&](std::uint8_t group) { ++m_sizes[mode][group]; });
    }
    sweep(0, false, 0, entries.slices(0), contextsIn(0, entries), context);
}

std::size_t BlockModel::blocks() const
{
    return strideOf(m_groups.size());
}

std::size_t BlockModel::strideOf(std::size_t mode) const
{
    return std::transform_reduce(m_sizes.data(), m_sizes.data() + mode, std::size_t{1}, std::multiplies(),
                                 std::ranges::size);
}

GroupProfiles BlockModel::profilesOf(std::size_t mode) const
{
    GroupProfiles profiles{groupsIn(mode), blocks() / groupsIn(mode), m_blockCounts};
    const std::size_t stride = strideOf(mode);
    for (std::size_t run = 0; run < m_blockCounts.size() / stride; ++run) {
        std::copy_n(&m_blockCounts[run * stride], stride,
                    &profiles.counts[(run % profiles.groups * profiles.contexts) + (run / profiles.groups * stride)]);
    }
    return profiles;
}

void BlockModel::adopt(std::size_t mode, GroupNumbers groups, const GroupProfiles& profiles, std::size_t least)
{
    std::vector<std::uint64_t> sizes(profiles.groups);
    std::ranges::for_each(groups, [&](std::uint8_t group) { ++sizes[group]; });
    std::vector<Index> kept = numbersBelow(sizes.size());
    std::erase_if(kept, [&](Index group) { return sizes[group] == 0; });
    if (kept.size() < least) {
        return;
    }
    if (std::erase(sizes, 0) > 0) {
        std::array<std::uint8_t, 256> numbers{};
        for (std::size_t number = 0; number < kept.size(); ++number) {
            numbers[kept[number]] = static_cast<std::uint8_t>(number);
        }
        std::ranges::for_each(groups, [&](std::uint8_t& group) { group = numbers[group]; });
    }
    m_groups[mode] = std::move(groups);
    m_sizes[mode] = std::move(sizes);
    m_blockCounts.resize(blocks());
    const std::size_t stride = strideOf(mode);
    for (std::size_t run = 0; run < m_blockCounts.size() / stride; ++run) {
        std::copy_n(&profiles[kept[run % kept.size()]][run / kept.size() * stride], stride,
                    &m_blockCounts[run * stride]);
    }
}

void BlockModel::writeContexts(std::size_t mode, const Columns& columns, IndexRange entries, Index* contexts) const
{
    std::fill_n(contexts, entries.size(), 0);
    Index stride = 1;
    for (std::size_t other = 0; other < m_groups.size(); ++other) {
        if (other != mode) {
            const std::uint8_t* groups = m_groups[other].data();
            Index* target = contexts;
            for (const Index index : columns(other).subspan(entries.begin, entries.size())) {
                *target++ += stride * groups[index];
            }
            stride *= static_cast<Index>(groupsIn(other));
        }
    }
}

BlockModel::Contexts BlockModel::contextsIn(std::size_t mode, const SlicedEntries& entries) const
{
    return [this, mode, &entries](IndexRange range, std::vector<Index>& room) {
        room.resize(range.size());
        writeContexts(mode, [&](std::size_t other) { return entries.lists(mode, other).items(); }, range, room.data());
        return std::span<const Index>(room);
    };
}

void BlockModel::sweep(std::size_t mode, bool moves, std::size_t least, const IndexLists& slices,
                       const Contexts& contexts, const Context& context)
{
    constexpr std::size_t kEntriesAtOnce = 16384;
    const ScoreTable fits = moves ? fitsOf(profilesOf(mode), m_sizes[mode]) : ScoreTable(0, 0);
    GroupProfiles profiles{groupsIn(mode), blocks() / groupsIn(mode), std::vector<std::uint64_t>(blocks())};
    GroupNumbers groups = m_groups[mode];
    tbb::enumerable_thread_specific<std::vector<std::uint64_t>> parts(profiles.counts);
    const auto visit = [&](std::size_t begin, std::size_t end) {
        std::vector<Index> room;
        const Index* met = contexts({slices.startOf(begin), slices.startOf(end)}, room).data();
        if (moves) {
            findBestFits(slices, {begin, end}, met, fits, groups.data());
        }
        std::uint64_t* counts = parts.local().data();
        for (std::size_t index = begin; index < end; ++index) {
            std::uint64_t* own = counts + (groups[index] * profiles.contexts);
            met = std::for_each_n(met, slices[index].size(), [own](Index place) { ++own[place]; });
        }
    };
    forEachBlock(slices.size(), context, visit, (kEntriesAtOnce * slices.size() / slices.items().size()) + 1);
    for (const std::vector<std::uint64_t>& part : parts) {
        std::ranges::transform(profiles.counts, part, profiles.counts.begin(), std::plus());
    }
    adopt(mode, std::move(groups), profiles, least);
}

void BlockModel::reassign(std::size_t mode, std::size_t least, const SlicedEntries& entries, const Context& context)
{
    if (groupsIn(mode) > 1) {
        sweep(mode, true, least, entries.slices(mode), contextsIn(mode, entries), context);
    }
}

void BlockModel::reassign(std::size_t mode, std::size_t least, const IndexColumns& entries, const Context& context)
{
    auto all = Column<Index>::ofSize(entries.size(), context.spill);
    forEachBlock(entries.size(), context, [&](std::size_t begin, std::size_t end) {
        writeContexts(
            mode, [&](std::size_t other) { return entries.columns[other]; }, {begin, end}, all.data() + begin);
    });
    const IndexLists slices(entries.columns[mode], {all.data(), entries.size()}, entries.lengths[mode], context);
    sweep(
        mode, true, least, slices,
        [&](IndexRange range, std::vector<Index>&) { return slices.items().subspan(range.begin, range.size()); },
        context);
}

void BlockModel::merge(std::size_t mode, std::span<const Merge> merges)
{
    GroupProfiles profiles = profilesOf(mode);
    std::array<std::uint8_t, 256> targets{};
    std::iota(targets.begin(), targets.end(), std::uint8_t{0});
    for (const Merge& pair : merges) {
        targets[pair.second] = pair.first;
        std::ranges::transform(profiles[pair.first], profiles[pair.second],
                               &profiles.counts[pair.first * profiles.contexts], std::plus());
    }
    GroupNumbers groups = m_groups[mode];
    std::ranges::for_each(groups, [&](std::uint8_t& group) { group = targets[group]; });
    adopt(mode, std::move(groups), profiles, 0);
}

void BlockModel::mergeAll(std::size_t mode)
{
    std::vector<Merge> merges;
    for (std::size_t group = 1; group < groupsIn(mode); ++group) {
        merges.push_back({0, 0, static_cast<std::uint8_t>(group)});
    }
    merge(mode, merges);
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
