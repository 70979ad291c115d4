#include "core/ops/order/cluster/Clustering.h"

#include "core/base/Parallel.h"
#include "core/base/Text.h"
#include "core/generate/RandomStream.h"
#include "core/ops/order/cluster/GroupOrder.h"
#include "core/platform/SpillFile.h"

#include <bitset>
#include <numeric>

// The search starts from too many groups, which spectralGroups() guesses. It then takes turns at moving indices to the
// groups that fit them and at merging groups, and keeps the BlockModel with the shortest description.
namespace tenscope {
namespace {

using Counts = std::vector<std::size_t>;

constexpr std::size_t kMostBlocks = std::size_t{1} << 20U;

/// Where the values count, they join the pattern as a further mode, whose indices are their quantiles.
void addValueClasses(const SparseTensor& tensor, IndexColumns& entries, const Context& context)
{
    constexpr std::size_t kClasses = 5;
    constexpr std::size_t kSampled = 4096;
    if (!clustersByValues(tensor)) {
        return;
    }
    const auto valueAt = [&tensor](std::size_t i) {
        const double value =
            tensor.info().kind == ValueKind::Complex ? std::abs(valueOf(tensor.entries(), i)) : tensor.values()[i];
        return std::isnan(value) ? HUGE_VAL : value;
    };
    std::vector<double> sample(std::min(kSampled, tensor.nnz()));
    for (std::size_t k = 0; k < sample.size(); ++k) {
        sample[k] = valueAt(sample.size() < tensor.nnz() ? scrambled(k) % tensor.nnz() : k);
    }
    std::ranges::sort(sample);
    // The greatest value of each class but the last. A value that fills several quantiles gets a class of its own.
    std::vector<double> tops;
    for (std::size_t k = 1; k < kClasses; ++k) {
        const auto top = sample.begin() + static_cast<std::ptrdiff_t>(k * sample.size() / kClasses);
        const auto below = std::ranges::lower_bound(sample, sample.back());
        if (below != sample.begin()) {
            tops.push_back(*std::min(top, below - 1));
        }
    }
    tops.erase(std::ranges::unique(tops).begin(), tops.end());
    if (!tops.empty()) {
        const std::span<Index> classes = entries.addColumn(tensor.nnz(), tops.size() + 1, context);
        forEachInParallel(classes.size(), context, [&](std::size_t i) {
            classes[i] = static_cast<Index>(std::ranges::lower_bound(tops, valueAt(i)) - tops.begin());
        });
    }
}

/// A random part of the entries that is enough for the search; nothing if all are needed.
std::optional<IndexColumns> sampleOf(const IndexColumns& entries, const Context& context)
{
    const std::size_t indices = std::reduce(entries.lengths.begin(), entries.lengths.end());
    const std::size_t enough =
        std::max(18'000'000 / (entries.order() * entries.order()), 20 * indices / entries.order());
    const std::size_t stride = entries.size() / enough;
    if (stride < 2) {
        return std::nullopt;
    }
    IndexColumns sample;
    for (std::size_t mode = 0; mode < entries.order(); ++mode) {
        const std::span<Index> column = sample.addColumn(entries.size() / stride, entries.lengths[mode], context);
        forEachInParallel(column.size(), context, [&](std::size_t k) {
            column[k] = entries.columns[mode][(k * stride) + Draw::below(scrambled(k), stride)];
        });
    }
    return sample;
}

/// How many groups to start from: a few dozen in each mode, or more than is wanted; but hardly more blocks than
/// entries.
Counts startingCounts(const IndexColumns& entries, const Counts& wanted)
{
    constexpr std::size_t kUsual = 32;
    const auto productOf = [](const Counts& counts) {
        return std::accumulate(counts.begin(), counts.end(), 1.0, [](double product, std::size_t count) {
            return product * static_cast<double>(std::max<std::size_t>(count, 1));
        });
    };
    if (productOf(wanted) > kMostBlocks) {
        throw LimitError("so many groups would make over " + formatCount(kMostBlocks) + " blocks");
    }
    Counts counts(entries.order());
    std::ranges::transform(entries.lengths, wanted, counts.begin(), [=](std::size_t length, std::size_t asked) {
        return std::min({length, std::max(kUsual, asked * 3 / 2), kMaxClusters});
    });
    const double most =
        std::clamp(std::max(static_cast<double>(entries.size()), 8 * productOf(wanted)), 0x1p13, 0x1p18);
    while (productOf(counts) > most) {
        const auto spareOf = [&](Index mode) { return counts[mode] - std::max<std::size_t>(wanted[mode], 1); };
        const Index mode = std::ranges::max(numbersBelow(counts.size()), {}, spareOf);
        if (spareOf(mode) == 0) {
            break;
        }
        --counts[mode];
    }
    return counts;
}

class ModelSearch {
public:
    /// It searches `entries`, which may be a sample of `all`. The modes from `order` on keep their groups.
    ModelSearch(const IndexColumns& all, const IndexColumns& entries, std::size_t order, Counts wanted,
                const Context& context)
        : m_entries(entries), m_sliced(entries, context), m_order(order), m_wanted(std::move(wanted)),
          m_context(context),
          m_model(spectralGroups(all, m_sliced, startingCounts(entries, m_wanted), context), m_sliced, context)
    {
    }

    BlockModel run()
    {
        constexpr int kPatience = 3;
        const double firstBlocks = std::log(static_cast<double>(m_model.blocks()) + 1);
        // To be kept, a model must beat having no groups wherever the data decides. That describes noise best.
        const double plainLength = withoutFreeGroups(m_model).descriptionLength();
        std::optional<BlockModel> best;
        for (int misses = 0; misses < kPatience || 4 * m_model.blocks() > m_entries.size();) {
            m_context.reportProgress(1 - (0.6 * std::log(static_cast<double>(m_model.blocks())) / firstBlocks));
            settle();
            const double length = m_model.descriptionLength();
            const bool isPromising = length < plainLength;
            if (hasWantedCounts() && (!best || length < best->descriptionLength())) {
                best = m_model;
                misses = 0;
            } else if (best && best->descriptionLength() < plainLength) {
                ++misses;
            }
            if (!mergeSome(isPromising)) {
                break;
            }
        }
        const BlockModel found = best.value_or(m_model);
        const BlockModel plain = withoutFreeGroups(found);
        return plain.descriptionLength() <= found.descriptionLength() ? plain : found;
    }

private:
    using Merges = std::vector<BlockModel::Merge>;

    BlockModel withoutFreeGroups(BlockModel model) const
    {
        for (std::size_t mode = 0; mode < m_order; ++mode) {
            if (m_wanted[mode] == 0) {
                model.mergeAll(mode);
            }
        }
        return model;
    }

    bool hasWantedCounts() const
    {
        return std::ranges::all_of(numbersBelow(m_order), [this](Index mode) {
            return m_wanted[mode] == 0 || m_model.groupsIn(mode) <= m_wanted[mode];
        });
    }

    void settle()
    {
        for (std::size_t sweep = std::clamp<std::size_t>(4'000'000 / m_entries.size(), 1, 4); sweep > 0; --sweep) {
            for (std::size_t mode = 0; mode < m_order; ++mode) {
                m_model.reassign(mode, m_wanted[mode], m_sliced, m_context);
            }
        }
    }

    /// Up to a quarter of the groups go in one round, in merges that share no group. While the model is promising, each
    /// must shorten its description.
    Merges worthwhile(const Merges& all, std::size_t mode, bool isPromising) const
    {
        const std::size_t groups = m_model.groupsIn(mode);
        const std::size_t most = std::min((groups + 3) / 4, groups - m_wanted[mode]);
        Merges chosen;
        std::bitset<kMaxClusters> isTaken;
        for (const BlockModel::Merge& merge : all) {
            if ((merge.cost < 0 || (!isPromising && m_wanted[mode] == 0)) && chosen.size() < most &&
                !isTaken[merge.first] && !isTaken[merge.second]) {
                isTaken.set(merge.first).set(merge.second);
                chosen.push_back(merge);
            }
        }
        return chosen;
    }

    /// Returns false if no mode has a group to spare.
    bool mergeSome(bool isPromising)
    {
        std::vector<Merges> chosen(m_order);
        std::size_t mostGroups = 0;
        // A mode with more groups than are wanted comes before the others.
        std::optional<std::tuple<bool, BlockModel::Merge, std::size_t>> cheapest;
        for (std::size_t mode = 0; mode < m_order; ++mode) {
            if (m_model.groupsIn(mode) > std::max<std::size_t>(m_wanted[mode], 1)) {
                const Merges all = m_model.mergesIn(mode, m_context);
                const std::tuple own(m_wanted[mode] == 0, all.front(), mode);
                cheapest = std::min(cheapest.value_or(own), own);
                chosen[mode] = worthwhile(all, mode, isPromising);
                mostGroups = std::max(mostGroups, chosen[mode].empty() ? 0 : m_model.groupsIn(mode));
            }
        }
        if (cheapest && mostGroups == 0) {
            chosen[std::get<2>(*cheapest)] = {std::get<1>(*cheapest)};
        }
        for (std::size_t mode = 0; mode < m_order; ++mode) {
            // While other modes have far too many groups, each group of this one costs more than it will in the end.
            if (2 * m_model.groupsIn(mode) > mostGroups && !chosen[mode].empty()) {
                m_model.merge(mode, chosen[mode]);
            }
        }
        return cheapest.has_value();
    }

    const IndexColumns& m_entries;
    SlicedEntries m_sliced;
    std::size_t m_order;
    Counts m_wanted;
    const Context& m_context;
    BlockModel m_model;
};

ModeClusters arranged(const GroupNumbers& groups, std::span<const Index> groupOrder,
                      std::span<const double> entryCounts, const Context& context)
{
    const std::vector<Index> places = placesIn(groupOrder);
    // A counting sort by falling entries, in which the few indices with very many are told apart afterwards.
    constexpr double kMany = 65535;
    const std::vector<Index> all = numbersBelow(groups.size());
    std::vector<Index> lightness(all.size());
    std::ranges::transform(entryCounts, lightness.begin(),
                           [=](double count) { return static_cast<Index>(std::max(kMany - count, 0.0)); });
    const IndexLists byEntries(lightness, all, static_cast<std::size_t>(kMany) + 1, context);
    std::vector<Index> ranks(byEntries.items().begin(), byEntries.items().end());
    std::ranges::stable_sort(std::span(ranks).first(byEntries[0].size()), std::greater(),
                             [&](Index rank) { return entryCounts[rank]; });
    std::vector<Index> keys(ranks.size());
    std::ranges::transform(ranks, keys.begin(), [&](Index rank) { return places[groups[rank]]; });
    const IndexLists members(keys, ranks, places.size(), context);
    ModeClusters clusters;
    clusters.order.assign(members.items().begin(), members.items().end());
    for (std::size_t group = 0; group < members.size(); ++group) {
        clusters.groups.groups.push_back({static_cast<Index>(members.startOf(group + 1)), Group::Role::Cluster});
    }
    return clusters;
}

} // namespace

std::vector<ModeClusters> clustersOf(const SparseTensor& tensor, const RankedEntries& entries,
                                     const std::vector<std::size_t>& wanted, const Context& context)
{
    const std::size_t order = tensor.order();
    std::vector<ModeClusters> clusters(order);
    if (tensor.nnz() == 0) {
        return clusters;
    }
    IndexColumns all{entries.columns, entries.lengths, {}};
    addValueClasses(tensor, all, context);
    Counts counts = wanted;
    counts.resize(all.order(), all.lengths.back());

    const std::optional<IndexColumns> sample = sampleOf(all, context);
    const IndexColumns& searched = sample ? *sample : all;
    requireRoomForColumns(context,
                          static_cast<double>((searched.size() * ((4 * all.order() * all.order()) + 16)) +
                                              (16 * all.size()) + (220 * entries.vertices)),
                          "the search for groups");
    BlockModel model = ModelSearch(all, searched, order, counts, context).run();
    const std::vector<std::vector<Index>> groupOrders = groupOrdersOf(model, order);
    for (std::size_t mode = 0; mode < order; ++mode) {
        if (sample && model.groupsIn(mode) > 1) {
            model.reassign(mode, model.groupsIn(mode), all, context);
        }
        clusters[mode] = arranged(model.groupsOf(mode), groupOrders[mode], all.countsOf(mode, context), context);
    }
    return clusters;
}

} // namespace tenscope
