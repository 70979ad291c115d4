#include "core/analysis/Ranking.h"

#include "core/analysis/SelectedEntries.h"
#include "core/base/Parallel.h"
#include "core/platform/Vectorized.h"

#include <bit>

namespace tenscope {
namespace {

using RankKey = std::pair<std::int64_t, std::size_t>;

struct Leaders {
    std::vector<RankKey> keys;
    /// What is not before this has lost already.
    RankKey bound{INT64_MAX - 1, SIZE_MAX};
    std::uint64_t seen = 0;

    void take(RankKey key, std::size_t most)
    {
        if (key <= bound) {
            keys.push_back(key);
            if (keys.size() > 2 * most) {
                cutTo(most);
            }
        }
    }

    void cutTo(std::size_t most)
    {
        if (keys.size() > most) {
            std::ranges::nth_element(keys, keys.begin() + static_cast<std::ptrdiff_t>(most));
            bound = keys[most];
            keys.resize(most);
        }
    }
};

constexpr std::size_t kRankBlock = 2048;

/// Numbers that are ordered as the entries are; the greatest for those outside. Returns how many are inside.
TENSCOPE_VECTORIZED std::size_t findRankKeys(const EntryBatch& block, EntryOrder order, const std::uint32_t* outside,
                                             std::int64_t* keys)
{
    const std::size_t size = block.size;
    const auto keyOf = [](double value) {
        const auto bits = std::bit_cast<std::int64_t>(value + 0.0);
        const std::int64_t magnitude = bits & INT64_MAX;
        return magnitude > std::bit_cast<std::int64_t>(double{INFINITY}) ? INT64_MAX - 1
                                                                         : (bits < 0 ? -magnitude : magnitude);
    };
    if (order.column < block.order) {
        std::copy_n(block.indices[order.column], size, keys);
    } else if (block.imaginary == nullptr) {
        std::transform(block.values, block.values + size, keys, keyOf);
    } else {
        std::transform(block.values, block.values + size, block.imaginary, keys,
                       [&](double x, double y) { return keyOf(std::hypot(x, y)); });
    }
    const std::int64_t flip = order.descending ? -1 : 0;
    std::uint32_t inside = 0;
    for (std::size_t i = 0; i < size; ++i) {
        keys[i] = outside[i] != 0 ? INT64_MAX : keys[i] ^ flip;
        inside += outside[i] == 0 ? 1 : 0;
    }
    return inside;
}

} // namespace

Ranking rankEntries(const SparseTensor& tensor, const Selection& selection, EntryOrder order, std::size_t most,
                    const Context& context)
{
    const EntryBatch& entries = tensor.entries();
    // Whole slices of the first mode are a run of entries, which is in that mode's order already.
    Selection slab = selectAll(tensor.shape());
    slab[0] = selection[0];
    if (order.column == 0 && slab == selection) {
        const EntryBatch run = tensor.candidates(selection);
        Ranking ranking{std::vector<std::size_t>(std::min(most, run.size)), run.size};
        for (std::size_t i = 0; i < ranking.places.size(); ++i) {
            ranking.places[i] = (run.values - entries.values) + (order.descending ? run.size - 1 - i : i);
        }
        return ranking;
    }
    const std::uint64_t flip = order.descending ? UINT64_MAX : 0;
    const SelectionFilter filter(selection, tensor.shape());
    const EntryBatch run = tensor.candidates(selection);
    const auto offset = static_cast<std::size_t>(run.values - entries.values);
    const std::size_t blocks = (run.size + kRankBlock - 1) / kRankBlock;
    tbb::enumerable_thread_specific<Leaders> parts;
    parallelFor(std::size_t{0}, blocks, [&](std::size_t number) {
        context.checkpoint();
        // In a column that rises, the leaders then come first, and the rest fail at once.
        const std::size_t begin = (order.descending ? blocks - 1 - number : number) * kRankBlock;
        const EntryBatch block = run.part(begin, std::min(begin + kRankBlock, run.size));
        std::array<std::uint32_t, kRankBlock> outside{};
        std::array<std::int64_t, kRankBlock> keys{};
        filter.markOutside(block, outside.data());
        Leaders& leaders = parts.local();
        const std::size_t inside = findRankKeys(block, order, outside.data(), keys.data());
        leaders.seen += inside;
        for (std::size_t i = 0, size = inside > 0 ? block.size : 0; i < size; ++i) {
            if (keys[i] <= leaders.bound.first && outside[i] == 0) [[unlikely]] {
                leaders.take({keys[i], (offset + begin + i) ^ flip}, most);
            }
        }
    });
    Leaders all;
    for (const Leaders& part : parts) {
        all.keys.insert(all.keys.end(), part.keys.begin(), part.keys.end());
        all.seen += part.seen;
    }
    all.cutTo(most);
    std::ranges::sort(all.keys);
    Ranking ranking{std::vector<std::size_t>(all.keys.size()), all.seen};
    std::ranges::transform(all.keys, ranking.places.begin(), [&](const RankKey& key) { return key.second ^ flip; });
    return ranking;
}

std::optional<std::size_t> firstSelected(const SparseTensor& tensor, const Selection& selection, const Context& context)
{
    constexpr std::size_t kStretch = std::size_t{1} << 16U;
    const EntryBatch entries = tensor.candidates(selection);
    const SelectionFilter filter(selection, tensor.shape());
    std::optional<std::size_t> first;
    for (std::size_t begin = 0; !first && begin < entries.size; begin += kStretch) {
        const EntryBatch part = entries.part(begin, std::min(begin + kStretch, entries.size));
        forEachSelected(part, filter, context,
                        [&](std::size_t i) { first = first.value_or(part.values + i - tensor.entries().values); });
    }
    return first;
}

} // namespace tenscope
