#include "core/ops/order/LexiOrder.h"

#include "core/analysis/structure/IndexLists.h"
#include "core/base/Parallel.h"
#include "core/platform/SpillFile.h"

#include <numeric>

namespace tenscope {
namespace {

/// Replaces each key by its rank among the distinct ones, and returns how many those are.
std::uint64_t shortenKeys(std::span<std::uint64_t> keys, const Context& context)
{
    auto copy = Column<std::uint64_t>::ofSize(keys.size(), context.spill);
    std::span distinct(copy.data(), std::ranges::copy(keys, copy.data()).out);
    sortWords(distinct, context);
    distinct = {distinct.begin(), std::ranges::unique(distinct).begin()};
    forEachInParallel(keys.size(), context,
                      [&](std::size_t i) { keys[i] = std::ranges::lower_bound(distinct, keys[i]) - distinct.begin(); });
    return distinct.size();
}

/// Writes for each entry a number that sorts as its places in the modes other than `skipped` do.
void writeKeys(std::span<std::uint64_t> keys, const IndexColumns& entries, std::span<const Index> picked,
               std::size_t skipped, const std::vector<std::vector<Index>>& orders, const Context& context)
{
    std::ranges::fill(keys, 0);
    std::uint64_t range = 1;
    for (std::size_t mode = 0; mode < entries.order(); ++mode) {
        if (mode == skipped) {
            continue;
        }
        const std::uint64_t length = entries.lengths[mode];
        range = (range > UINT64_MAX / length ? shortenKeys(keys, context) : range) * length;
        const std::vector<Index> places = placesIn(orders[mode]);
        forEachBlock(keys.size(), context, [&, column = entries.columns[mode]](std::size_t begin, std::size_t end) {
            for (std::size_t i = begin; i < end; ++i) {
                keys[i] = (keys[i] * length) + places[column[picked[i]]];
            }
        });
    }
}

/// Of two slices, the one with the first entry that the other lacks comes first. Equal ones keep their order.
std::vector<Index> sortedSlices(const IndexLists& slices, std::span<std::uint64_t> keys, std::vector<Index> order,
                                const Context& context)
{
    const std::vector<Index> places = placesIn(order);
    std::vector<std::uint64_t> firstKeys(slices.size());
    forEachInParallel(slices.size(), context, [&](std::size_t slice) {
        const std::span<std::uint64_t> own = slices.partOf(keys, slice);
        if (own.size() < 1'000'000) {
            std::ranges::sort(own);
        } else {
            sortWords(own, context);
        }
        firstKeys[slice] = own.front();
    });
    const auto isBefore = [&](Index a, Index b) {
        if (firstKeys[a] != firstKeys[b]) {
            return firstKeys[a] < firstKeys[b];
        }
        const auto ofA = slices.partOf(keys, a);
        const auto ofB = slices.partOf(keys, b);
        const auto [inA, inB] = std::ranges::mismatch(ofA, ofB);
        if (inA != ofA.end() && inB != ofB.end()) {
            return *inA < *inB;
        }
        return ofA.size() != ofB.size() ? ofA.size() > ofB.size() : places[a] < places[b];
    };
    sortNumbers(order, isBefore, context);
    return order;
}

} // namespace

std::vector<std::vector<Index>> lexiOrders(const IndexColumns& entries, std::span<const std::size_t> modes,
                                           const Context& context)
{
    constexpr std::size_t kRounds = 5;
    if (entries.size() > UINT32_MAX) {
        throw LimitError("the Lexi-Order takes at most 2^32 entries");
    }
    requireRoomForColumns(context, static_cast<double>(entries.size() * (20 + (4 * modes.size()))), "the Lexi-Order");
    std::vector<std::vector<Index>> orders(entries.order());
    std::ranges::transform(entries.lengths, orders.begin(), numbersBelow);
    auto numbers = Column<Index>::ofSize(entries.size(), context.spill);
    const std::span allEntries(numbers.data(), entries.size());
    std::iota(allEntries.begin(), allEntries.end(), 0);
    auto keyColumn = Column<std::uint64_t>::ofSize(entries.size(), context.spill);
    const std::span keys(keyColumn.data(), entries.size());
    std::vector<IndexLists> slices;
    slices.reserve(modes.size());
    for (const std::size_t mode : modes) {
        slices.emplace_back(entries.columns[mode], allEntries, entries.lengths[mode], context);
    }
    // Once all the other modes have kept their order, a mode would keep its own too.
    for (std::size_t turn = 0, settled = 0;
         entries.size() > 0 && turn < kRounds * modes.size() && settled < modes.size(); ++turn) {
        context.reportProgress(static_cast<double>(turn) / static_cast<double>(kRounds * modes.size()));
        const std::size_t mode = modes[turn % modes.size()];
        const IndexLists& own = slices[turn % modes.size()];
        writeKeys(keys, entries, own.items(), mode, orders, context);
        std::vector<Index> order = sortedSlices(own, keys, orders[mode], context);
        settled = order == orders[mode] ? settled + 1 : 1;
        orders[mode] = std::move(order);
    }
    return orders;
}

} // namespace tenscope
