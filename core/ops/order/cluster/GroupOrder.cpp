#include "core/ops/order/cluster/GroupOrder.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace tenscope {
namespace {

struct GroupLink {
    double distance;
    Index first;
    Index second;

    auto operator<=>(const GroupLink&) const = default;
};

/// The squared Hellinger distance between each two groups, the nearest first.
std::vector<GroupLink> linksOf(const GroupProfiles& profiles)
{
    std::vector<std::vector<double>> roots(profiles.groups);
    std::vector<GroupLink> links;
    for (Index group = 0; group < profiles.groups; ++group) {
        const double entries = std::max(static_cast<double>(profiles.entriesOf(group)), 1.0);
        for (const std::uint64_t count : profiles[group]) {
            roots[group].push_back(std::sqrt(static_cast<double>(count) / entries));
        }
        for (Index other = 0; other < group; ++other) {
            links.push_back(
                {1 - std::inner_product(roots[group].begin(), roots[group].end(), roots[other].begin(), 0.0), other,
                 group});
        }
    }
    std::ranges::sort(links);
    return links;
}

/// Joins groups into runs along the links up to `limit`, and sorts the runs by the mean of their groups' keys.
std::vector<Index> joinedAndSorted(std::span<const GroupLink> links, double limit, std::span<const double> keys)
{
    using Run = std::vector<Index>;
    const auto keyOf = [keys](const Run& run) {
        return std::accumulate(run.begin(), run.end(), 0.0,
                               [keys](double sum, Index group) { return sum + keys[group]; }) /
               static_cast<double>(run.size());
    };
    std::vector<Run> runs(keys.size());
    std::vector<Index> runOf = numbersBelow(keys.size());
    std::ranges::transform(runOf, runs.begin(), [](Index group) { return Run{group}; });
    for (const GroupLink& link : links) {
        Index front = runOf[link.first];
        Index back = runOf[link.second];
        if (front != back && link.distance <= limit) {
            if (keyOf(runs[back]) < keyOf(runs[front])) {
                std::swap(front, back);
            }
            for (const Index group : std::exchange(runs[back], {})) {
                runs[runOf[group] = front].push_back(group);
            }
        }
    }
    std::erase(runs, Run());
    std::ranges::stable_sort(runs, {}, keyOf);
    Run order;
    std::ranges::for_each(runs, [&](const Run& run) { order.insert(order.end(), run.begin(), run.end()); });
    return order;
}

/// For each group, where along the first mode its densest blocks lie.
std::vector<double> peaksOf(const GroupProfiles& profiles, const GroupProfiles& ofFirstMode,
                            std::span<const Index> firstOrder)
{
    std::vector<double> peaks(profiles.groups);
    std::vector<double> totals(firstOrder.size());
    std::ranges::transform(firstOrder, totals.begin(),
                           [&](Index group) { return static_cast<double>(ofFirstMode.entriesOf(group)) + 1; });
    for (std::size_t group = 0; group < profiles.groups; ++group) {
        double weights = 1e-300;
        for (std::size_t place = 0; place < firstOrder.size(); ++place) {
            double entries = 0;
            for (std::size_t met = firstOrder[place]; met < profiles.contexts; met += firstOrder.size()) {
                entries += static_cast<double>(profiles[group][met]);
            }
            const double weight = std::pow(entries / totals[place], 4);
            peaks[group] += weight * static_cast<double>(place);
            weights += weight;
        }
        peaks[group] /= weights;
    }
    return peaks;
}

} // namespace

std::vector<std::vector<Index>> groupOrdersOf(const BlockModel& model, std::size_t order)
{
    const GroupProfiles ofFirstMode = model.profilesOf(0);
    std::vector<double> lightness(ofFirstMode.groups);
    for (std::size_t group = 0; group < lightness.size(); ++group) {
        lightness[group] = -static_cast<double>(ofFirstMode.entriesOf(group));
    }
    std::vector<std::vector<Index>> orders{joinedAndSorted(linksOf(ofFirstMode), HUGE_VAL, lightness)};
    for (std::size_t mode = 1; mode < order; ++mode) {
        const GroupProfiles profiles = model.profilesOf(mode);
        const std::vector<GroupLink> links = linksOf(profiles);
        const double near = links.empty() ? 0 : links[links.size() / 2].distance / 2;
        orders.push_back(joinedAndSorted(links, near, peaksOf(profiles, ofFirstMode, orders.front())));
    }
    return orders;
}

} // namespace tenscope
