#include "core/analysis/Tally.h"

#include "core/analysis/GroupCounters.h"
#include "core/platform/SpillFile.h"
#include "core/platform/Vectorized.h"
#include "core/tensor/Comparison.h"

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>
#include <tbb/parallel_sort.h>

#include <bit>
#include <numeric>

// Sorting 20 million keys takes a second. Here they are hashed into buckets that fit the cache, and counted there.
namespace tenscope {
namespace {

/// One to one, so equal hashes mean equal keys.
std::uint64_t hashed(std::uint64_t key)
{
    key = (key ^ (key >> 32U)) * 0x9e3779b97f4a7c15U;
    key = (key ^ (key >> 29U)) * 0xbf58476d1ce4e5b9U;
    return key ^ (key >> 32U);
}

TENSCOPE_VECTORIZED void hashAll(std::span<std::uint64_t> keys)
{
    std::ranges::transform(keys, keys.begin(), hashed);
}

/// Writes some of each index's bits after its key.
TENSCOPE_VECTORIZED void appendToKeys(std::span<const Index> indices, int shift, unsigned width, std::uint64_t* keys)
{
    for (std::size_t i = 0; i < indices.size(); ++i) {
        keys[i] = (keys[i] << width) | (indices[i] >> shift);
    }
}

/// Tallies parts that share no group, on all threads. `fill(counter, part)` counts a part's hashes.
template <class Fill>
Tally tallyParts(std::size_t parts, const Context& context, const Fill& fill)
{
    tbb::enumerable_thread_specific<HashCounter> counters;
    tbb::parallel_for(std::size_t{0}, parts, [&](std::size_t part) {
        context.checkpoint();
        fill(counters.local(), part);
    });
    Tally tally;
    std::ranges::for_each(counters, [&](const HashCounter& counter) { counter.sizes.addTo(tally); });
    return tally;
}

/// Calls `visit` with the entries' hashes, block by block. `keysOf(batch, keys)` gives each entry of a batch its key.
template <class KeysOf, class Visit>
void forEachHashBlock(const EntryBatch& entries, const KeysOf& keysOf, const Visit& visit)
{
    constexpr std::size_t kBlock = 1024;
    std::array<std::uint64_t, kBlock> keys{};
    for (std::size_t begin = 0; begin < entries.size; begin += kBlock) {
        const EntryBatch block = entries.part(begin, std::min(begin + kBlock, entries.size));
        const std::span hashes = std::span(keys).first(block.size);
        keysOf(block, keys.data());
        hashAll(hashes);
        visit(hashes);
    }
}

/// Where a sorted column can be cut into short parts, without parting equal keys. Empty if it cannot.
std::vector<std::size_t> cutsOf(std::span<const Index> sorted, int shift)
{
    constexpr std::size_t kUsual = 2048;
    std::vector<std::size_t> cuts{0};
    while (cuts.back() < sorted.size()) {
        const Index key = sorted[std::min(cuts.back() + kUsual, sorted.size()) - 1] >> shift;
        const std::size_t end =
            std::ranges::upper_bound(sorted, key, {}, [=](Index index) { return index >> shift; }) - sorted.begin();
        if (end - cuts.back() > kLongestPart) {
            return {};
        }
        cuts.push_back(end);
    }
    return cuts;
}

/// Sorts the hashes into buckets first, so the entries may be in any order.
template <class KeysOf>
Tally tallyKeys(const EntryBatch& entries, const Context& context, const KeysOf& keysOf)
{
    constexpr std::size_t kPiece = std::size_t{1} << 20U;

    requireRoomForColumns(context, 8 * static_cast<double>(entries.size), "counting");
    const unsigned bits = std::clamp(static_cast<unsigned>(std::bit_width(entries.size >> 13U)), 1U, 11U);
    const std::size_t buckets = std::size_t{1} << bits;
    const std::size_t pieces = (entries.size + kPiece - 1) / kPiece;
    // Where each piece's share of each bucket starts.
    std::vector<std::size_t> starts((pieces * buckets) + 1);
    const auto forEachHash = [&](const auto& visit) {
        tbb::parallel_for(std::size_t{0}, pieces, [&](std::size_t piece) {
            context.checkpoint();
            const std::span next = std::span(starts).subspan(piece * buckets, buckets);
            const EntryBatch part = entries.part(piece * kPiece, std::min((piece + 1) * kPiece, entries.size));
            forEachHashBlock(part, keysOf, [&](std::span<const std::uint64_t> block) {
                for (const std::uint64_t hash : block) {
                    visit(next[hash >> (64 - bits)]++, hash);
                }
            });
        });
    };
    forEachHash([](std::size_t, std::uint64_t) {});
    std::vector<std::size_t> bounds(buckets + 1);
    for (std::size_t bucket = 0, total = 0; bucket < buckets; bounds[++bucket] = total) {
        for (std::size_t piece = 0; piece < pieces; ++piece) {
            total += std::exchange(starts[(piece * buckets) + bucket], total);
        }
    }
    auto hashes = Column<std::uint64_t>::ofSize(entries.size, context.spill);
    forEachHash([target = hashes.data()](std::size_t place, std::uint64_t hash) {
        __builtin_prefetch(target + place + 8, 1);
        target[place] = hash;
    });

    return tallyParts(buckets, context, [&](HashCounter& counter, std::size_t bucket) {
        counter.count({hashes.data() + bounds[bucket], bounds[bucket + 1] - bounds[bucket]});
    });
}

/// `differ(a, b)` compares neighbors in an order that has each group in one run.
template <class Differ>
Tally tallyRuns(std::size_t count, const Differ& differ)
{
    SizeCounter sizes;
    for (std::size_t begin = 0, end = 1; end <= count; ++end) {
        if (end == count || differ(end - 1, end)) {
            sizes.add(end - std::exchange(begin, end));
        }
    }
    Tally tally;
    sizes.addTo(tally);
    return tally;
}

/// For keys of over 64 bits.
Tally tallyBySorting(const EntryBatch& keys, int shift, const Context& context)
{
    requireRoomForColumns(context, 8 * static_cast<double>(keys.size), "counting");
    const auto compare = [&](std::size_t a, std::size_t b) {
        for (const Index* column : std::span(keys.indices).first(keys.order)) {
            if (column[a] >> shift != column[b] >> shift) {
                return column[a] < column[b] ? -1 : 1;
            }
        }
        return 0;
    };
    auto storage = Column<std::size_t>::ofSize(keys.size, context.spill);
    const std::span places(storage.data(), keys.size);
    std::iota(places.begin(), places.end(), 0);
    tbb::parallel_sort(places.begin(), places.end(), [&](std::size_t a, std::size_t b) { return compare(a, b) < 0; });
    return tallyRuns(keys.size, [&](std::size_t a, std::size_t b) { return compare(places[a], places[b]) != 0; });
}

} // namespace

std::uint64_t Tally::groups() const
{
    return std::accumulate(groupsOfSize.begin(), groupsOfSize.end(), std::uint64_t{0},
                           [](std::uint64_t sum, const auto& entry) { return sum + entry.second; });
}

Tally tallyByIndices(const SparseTensor& tensor, const std::vector<std::size_t>& modes, int shift,
                     const Context& context)
{
    EntryBatch keys = tensor.entries();
    keys.order = modes.size();
    std::vector<unsigned> widths(modes.size());
    bool leading = shift == 0;
    for (std::size_t k = 0; k < modes.size(); ++k) {
        keys.indices[k] = tensor.entries().indices[modes[k]];
        widths[k] = static_cast<unsigned>(std::bit_width((tensor.shape()[modes[k]] - 1) >> shift));
        leading = leading && modes[k] < modes.size();
    }
    if (std::reduce(widths.begin(), widths.end()) > 64) {
        return leading ? tallyRuns(keys.size, [&](std::size_t a, std::size_t b) { return keys.compare(a, b) != 0; })
                       : tallyBySorting(keys, shift, context);
    }
    const auto pack = [&](const EntryBatch& block, std::uint64_t* packed) {
        std::fill_n(packed, block.size, 0);
        for (std::size_t k = 0; k < block.order; ++k) {
            appendToKeys({block.indices[k], block.size}, shift, widths[k], packed);
        }
    };
    // Entries are sorted by the first mode, so groups that agree in it lie close together already.
    const auto cuts = std::ranges::count(modes, 0) > 0 ? cutsOf(tensor.indices(0), shift) : std::vector<std::size_t>();
    if (cuts.empty()) {
        return tallyKeys(keys, context, pack);
    }
    return tallyParts(cuts.size() - 1, context, [&](HashCounter& counter, std::size_t part) {
        RecycledVector<std::uint64_t> hashes(cuts[part + 1] - cuts[part]);
        auto next = hashes.begin();
        forEachHashBlock(keys.part(cuts[part], cuts[part + 1]), pack,
                         [&](std::span<const std::uint64_t> block) { next = std::ranges::copy(block, next).out; });
        counter.count(hashes);
    });
}

Tally tallyByValue(const SparseTensor& tensor, const Context& context)
{
    if (tensor.info().kind == ValueKind::Complex) {
        std::vector<std::size_t> places = unique(tensor, context).places;
        tbb::parallel_sort(places);
        return tallyRuns(places.size(), [&](std::size_t a, std::size_t b) { return places[a] != places[b]; });
    }
    return tallyKeys(tensor.entries(), context, [](const EntryBatch& block, std::uint64_t* bits) {
        std::transform(block.values, block.values + block.size, bits, [](double value) {
            return std::bit_cast<std::uint64_t>(std::isnan(value) ? double{NAN} : value + 0.0);
        });
    });
}

} // namespace tenscope
