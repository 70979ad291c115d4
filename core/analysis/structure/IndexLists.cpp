#include "core/analysis/structure/IndexLists.h"

#include "core/base/ParallelSort.h"

#include <atomic>
#include <bit>
#include <numeric>
#include <utility>

namespace tenscope {

IndexLists::IndexLists(std::span<const Index> keys, std::span<const Index> items, std::size_t keyCount,
                       const Context& context)
    : m_starts(keyCount + 1, keys.size()), m_items(items)
{
    std::atomic isSorted = true;
    forEachBlock(keys.size(), context, [&](std::size_t begin, std::size_t end) {
        if (isSorted && !std::ranges::is_sorted(keys.first(end).subspan(begin > 0 ? begin - 1 : 0))) {
            isSorted = false;
        }
    });
    isSorted ? findRuns(keys, context) : distribute(keys, context);
}

void IndexLists::findRuns(std::span<const Index> keys, const Context& context)
{
    forEachBlock(keys.size(), context, [keys, starts = m_starts.data()](std::size_t begin, std::size_t end) {
        std::size_t next = begin > 0 ? keys[begin - 1] + std::size_t{1} : 0;
        for (std::size_t i = begin; i < end; ++i) {
            for (; next <= keys[i]; ++next) {
                starts[next] = i;
            }
        }
    });
}

// A counting sort in two stages: first into a few hundred buckets of keys, and then within each, which fits the cache.
void IndexLists::distribute(std::span<const Index> keys, const Context& context)
{
    constexpr std::size_t kBuckets = 256;
    constexpr std::size_t kStripe = std::size_t{1} << 18U;
    using Cursors = std::array<std::size_t, kBuckets>;
    const int shift = static_cast<int>(std::bit_width((size() - 1) / kBuckets));
    std::vector<Cursors> stripes((keys.size() + kStripe - 1) / kStripe);
    const auto count = [&](std::size_t begin, std::size_t end) {
        Cursors counts{};
        std::ranges::for_each(keys.subspan(begin, end - begin), [&](Index key) { ++counts[key >> shift]; });
        stripes[begin / kStripe] = counts;
    };
    forEachBlock(keys.size(), context, count, kStripe);
    std::array<std::size_t, kBuckets + 1> firsts{};
    for (std::size_t bucket = 0, filled = 0; bucket < kBuckets; ++bucket) {
        std::ranges::for_each(stripes, [&](Cursors& cursors) { filled += std::exchange(cursors[bucket], filled); });
        firsts[bucket + 1] = filled;
    }

    auto pairs = Column<std::array<Index, 2>>::ofSize(keys.size(), context.spill);
    const auto scatter = [&stripes, shift, keys, items = m_items, target = pairs.data()](std::size_t begin,
                                                                                         std::size_t end) {
        Cursors cursors = stripes[begin / kStripe];
        for (std::size_t i = begin; i < end; ++i) {
            auto* place = target + cursors[keys[i] >> shift]++;
            __builtin_prefetch(place + 8, 1);
            *place = {keys[i], items[i]};
        }
    };
    forEachBlock(keys.size(), context, scatter, kStripe);

    m_storage = Column<Index>::ofSize(keys.size(), context.spill);
    m_items = {m_storage.data(), keys.size()};
    forEachInParallel(((size() - 1) >> shift) + 1, context, [&](std::size_t bucket) {
        const std::span own(pairs.data() + firsts[bucket], pairs.data() + firsts[bucket + 1]);
        const std::size_t firstKey = bucket << shift;
        std::vector<std::size_t> cursors(std::min(std::size_t{1} << shift, size() - firstKey));
        std::ranges::for_each(own, [&](const auto& pair) { ++cursors[pair[0] - firstKey]; });
        std::exclusive_scan(cursors.begin(), cursors.end(), cursors.begin(), firsts[bucket]);
        std::ranges::copy(cursors, &m_starts[firstKey]);
        for (Index* target = m_storage.data(); const auto& [key, item] : own) {
            target[cursors[key - firstKey]++] = item;
        }
    });
}

std::vector<Index> numbersBelow(std::size_t count)
{
    std::vector<Index> numbers(count);
    std::iota(numbers.begin(), numbers.end(), 0);
    return numbers;
}

std::vector<Index> placesIn(std::span<const Index> order)
{
    std::vector<Index> places(order.size());
    for (std::size_t place = 0; place < order.size(); ++place) {
        places[order[place]] = static_cast<Index>(place);
    }
    return places;
}

void sortWords(std::span<std::uint64_t> words, const Context& context)
{
    parallelSort(words, [&context](std::uint64_t a, std::uint64_t b) {
        context.checkpoint();
        return a < b;
    });
}

void sortNumbers(std::span<Index> numbers, const std::function<bool(Index, Index)>& isBefore, const Context& context)
{
    parallelSort(numbers, [&](Index a, Index b) {
        context.checkpoint();
        return isBefore(a, b);
    });
}

std::vector<Index> byFallingAmount(std::span<const double> amounts, const Context& context)
{
    std::vector<Index> order = numbersBelow(amounts.size());
    sortNumbers(
        order, [amounts](Index a, Index b) { return std::pair(amounts[b], a) < std::pair(amounts[a], b); }, context);
    return order;
}

} // namespace tenscope
