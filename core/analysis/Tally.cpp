#include "core/analysis/Tally.h"

#include "core/analysis/GroupCounters.h"
#include "core/base/ParallelSort.h"
#include "core/platform/SpillFile.h"
#include "core/platform/Vectorized.h"
#include "core/tensor/Comparison.h"

#include <tbb/enumerable_thread_specific.h>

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
    parallelFor(std::size_t{0}, parts, [&](std::size_t part) {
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
        parallelFor(std::size_t{0}, pieces, [&](std::size_t piece) {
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

/// Marks the places whose index differs from the one before.
TENSCOPE_VECTORIZED void markChanges(std::span<const Index> indices, std::uint8_t* marks)
{
    for (std::size_t i = 1; i < indices.size(); ++i) {
        marks[i] |= static_cast<std::uint8_t>(indices[i] != indices[i - 1]);
    }
}

/// For sorted keys, in parts that share no group.
void countRuns(const EntryBatch& keys, SizeCounter& sizes)
{
    RecycledVector<std::uint8_t> starts(keys.size + 1, 0);
    for (const Index* column : std::span(keys.indices).first(keys.order)) {
        markChanges({column, keys.size}, starts.data());
    }
    starts.front() = starts.back() = 1;
    std::size_t inLongRuns = 0;
    for (auto gap = starts.begin(); (gap = std::find(gap, starts.end(), 0)) != starts.end();) {
        const auto begin = std::exchange(gap, std::find(gap, starts.end(), 1)) - 1;
        sizes.add(gap - begin);
        inLongRuns += gap - begin;
    }
    sizes.addSingles(keys.size - inLongRuns);
}

/// Packs some bits of each index into one key.
class KeyPacker {
public:
    KeyPacker(const Shape& shape, const std::vector<std::size_t>& modes, int shift) : m_shift(shift)
    {
        for (const std::size_t mode : modes) {
            m_widths.push_back(static_cast<unsigned>(std::bit_width((shape[mode] - 1) >> shift)));
        }
    }

    bool fits() const { return std::reduce(m_widths.begin(), m_widths.end()) <= 64; }

    void operator()(const EntryBatch& block, std::uint64_t* packed) const
    {
        std::fill_n(packed, block.size, 0);
        for (std::size_t k = 0; k < block.order; ++k) {
            appendToKeys({block.indices[k], block.size}, m_shift, m_widths[k], packed);
        }
    }

    RecycledVector<std::uint64_t> hashesOf(const EntryBatch& keys) const
    {
        RecycledVector<std::uint64_t> hashes(keys.size);
        auto next = hashes.begin();
        forEachHashBlock(keys, *this,
                         [&](std::span<const std::uint64_t> block) { next = std::ranges::copy(block, next).out; });
        return hashes;
    }

private:
    int m_shift;
    std::vector<unsigned> m_widths;
};

/// The places of all the hashes that occur more than once, and of a few others.
RecycledVector<std::uint32_t> placesOfShared(std::span<const std::uint64_t> hashes)
{
    RecycledVector<std::uint8_t> seen(std::bit_ceil(8 * hashes.size()), 0);
    const std::size_t mask = seen.size() - 1;
    std::uint8_t* marks = seen.data();
    for (const std::uint64_t hash : hashes) {
        marks[hash & mask] = static_cast<std::uint8_t>(((marks[hash & mask] << 1U) | 1U) & 3U);
    }
    RecycledVector<std::uint32_t> places(hashes.size());
    std::size_t shared = 0;
    for (std::uint32_t place = 0; place < hashes.size(); ++place) {
        places[shared] = place;
        shared += marks[hashes[place] & mask] >> 1U;
    }
    places.resize(shared);
    return places;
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
    parallelSort(places, [&](std::size_t a, std::size_t b) { return compare(a, b) < 0; });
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

    bool leading = shift == 0;
    for (std::size_t k = 0; k < modes.size(); ++k) {
        keys.indices[k] = tensor.entries().indices[modes[k]];

        leading = leading && modes[k] < modes.size();
    }
    // Entries are sorted by the first mode, so groups that agree in it lie close together already.
    const auto cuts = std::ranges::count(modes, 0) > 0 ? cutsOf(tensor.indices(0), shift) : std::vector<std::size_t>();
    const KeyPacker pack(tensor.shape(), modes, shift);
    if (leading && cuts.empty()) {
        return tallyRuns(keys.size, [&](std::size_t a, std::size_t b) { return keys.compare(a, b) != 0; });
    }
    if (!leading && (cuts.empty() || !pack.fits())) {
        return pack.fits() ? tallyKeys(keys, context, pack) : tallyBySorting(keys, shift, context);
    }
    return tallyParts(cuts.size() - 1, context, [&](HashCounter& counter, std::size_t part) {
        const EntryBatch own = keys.part(cuts[part], cuts[part + 1]);
        leading ? countRuns(own, counter.sizes) : counter.count(pack.hashesOf(own));
    });
}

std::vector<std::uint64_t> countBlocks(const SparseTensor& tensor, int mostShift, const Context& context)
{
    const std::vector<std::size_t> modes = modesBut(tensor);
    const std::vector<std::size_t> cuts = cutsOf(tensor.indices(0), mostShift);
    std::vector<std::uint64_t> blocks(mostShift);
    if (cuts.empty() || !KeyPacker(tensor.shape(), modes, 1).fits()) {
        for (int shift = 1; shift <= mostShift; ++shift) {
            blocks[shift - 1] = tallyByIndices(tensor, modes, shift, context).groups();
        }
        return blocks;
    }
    // An entry that is alone in its block is alone in the smaller ones too, and so is left out from then on.
    tbb::enumerable_thread_specific<std::vector<HashCounter>> counters(std::vector<HashCounter>(blocks.size()));
    forEachInParallel(cuts.size() - 1, context, [&](std::size_t part) {
        const std::size_t all = cuts[part + 1] - cuts[part];
        EntryBatch rest = tensor.entries().part(cuts[part], cuts[part + 1]);
        RecycledVector<Index> room(rest.order * all);
        for (int shift = mostShift; shift > 0; --shift) {
            RecycledVector<std::uint64_t> hashes = KeyPacker(tensor.shape(), modes, shift).hashesOf(rest);
            const RecycledVector<std::uint32_t> shared = placesOfShared(hashes);
            for (std::size_t mode = 0; mode < rest.order; ++mode) {
                const Index* from = std::exchange(rest.indices[mode], &room[mode * all]);
                std::ranges::transform(shared, &room[mode * all], [from](std::uint32_t place) { return from[place]; });
            }
            std::ranges::transform(shared, hashes.begin(), [&](std::uint32_t place) { return hashes[place]; });
            rest.size = shared.size();
            HashCounter& counter = counters.local()[shift - 1];
            counter.count(std::span(hashes).first(rest.size));
            counter.sizes.addSingles(all - rest.size);
        }
    });
    for (std::size_t k = 0; k < blocks.size(); ++k) {
        Tally tally;
        std::ranges::for_each(counters, [&](const auto& local) { local[k].sizes.addTo(tally); });
        blocks[k] = tally.groups();
    }
    return blocks;
}

Tally tallyByValue(const SparseTensor& tensor, const Context& context)
{
    if (tensor.info().kind == ValueKind::Complex) {
        std::vector<std::size_t> places = unique(tensor, context).places;
        parallelSort(places);
        return tallyRuns(places.size(), [&](std::size_t a, std::size_t b) { return places[a] != places[b]; });
    }
    return tallyKeys(tensor.entries(), context, [](const EntryBatch& block, std::uint64_t* bits) {
        std::transform(block.values, block.values + block.size, bits, [](double value) {
            return std::bit_cast<std::uint64_t>(std::isnan(value) ? double{NAN} : value + 0.0);
        });
    });
}

} // namespace tenscope
