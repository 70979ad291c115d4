#include "core/analysis/Ranking.h"

#include "core/analysis/SelectedEntries.h"

#include <bit>

namespace tenscope {
namespace {

using RankKey = std::pair<std::uint64_t, std::size_t>;

struct Leaders {
    std::vector<RankKey> keys;
    /// What is not before this has lost already.
    RankKey bound{UINT64_MAX, SIZE_MAX};
    std::uint64_t seen = 0;

    void cutTo(std::size_t most)
    {
        if (keys.size() > most) {
            std::ranges::nth_element(keys, keys.begin() + static_cast<std::ptrdiff_t>(most));
            bound = keys[most];
            keys.resize(most);
        }
    }
};

/// Bits that are ordered as the numbers are.
std::uint64_t orderedBits(double value)
{
    const auto bits = std::bit_cast<std::uint64_t>(std::isnan(value) ? std::abs(value) : value + 0.0);
    return bits >> 63U != 0 ? ~bits : bits | (std::uint64_t{1} << 63U);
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
    const auto visit = [&](Leaders& leaders, std::size_t place) {
        const std::uint64_t bits =
            order.column < entries.order
                ? entries.indices[order.column][place]
                : orderedBits(entries.imaginary != nullptr ? std::abs(valueOf(entries, place)) : entries.values[place]);
        ++leaders.seen;
        if (const RankKey key{bits ^ flip, place ^ flip}; key <= leaders.bound) {
            leaders.keys.push_back(key);
            if (leaders.keys.size() > 2 * most) {
                leaders.cutTo(most);
            }
        }
    };
    Leaders all;
    for (const Leaders& part : scanSelected(tensor, selection, Leaders(), context, visit, order.descending)) {
        all.keys.insert(all.keys.end(), part.keys.begin(), part.keys.end());
        all.seen += part.seen;
    }
    all.cutTo(most);
    std::ranges::sort(all.keys);
    Ranking ranking{std::vector<std::size_t>(all.keys.size()), all.seen};
    std::ranges::transform(all.keys, ranking.places.begin(), [&](const RankKey& key) { return key.second ^ flip; });
    return ranking;
}

} // namespace tenscope
