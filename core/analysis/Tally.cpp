#include "core/analysis/Tally.h"

#include "core/analysis/GroupCounters.h"
#include "core/analysis/KeyBuckets.h"
#include "core/analysis/SelectedEntries.h"
#include "core/base/ParallelSort.h"
#include "core/platform/SpillFile.h"
#include "core/platform/Vectorized.h"

#include <tbb/enumerable_thread_specific.h>

#include <bit>
#include <numeric>

// Sorting 20 million keys takes a second. Here they are hashed into buckets that fit the cache, and counted there.
namespace tenscope {
namespace {

/// Writes some of each index's bits after its key.
template <class Key>
TENSCOPE_VECTORIZED void appendToKeys(std::span<const Index> indices, int shift, unsigned width, Key* keys)
{
    for (std::size_t i = 0; i < indices.size(); ++i) {
        keys[i] = (keys[i] << width) | (indices[i] >> shift);
    }
}

template <class Key>
Tally tallyOf(const tbb::enumerable_thread_specific<KeyCounter<Key>>& counters)
{
    Tally tally;
    std::ranges::for_each(counters, [&](const auto& counter) { counter.sizes.addTo(tally); });
    return tally;
}

/// Where a sorted column can be cut into short parts, without parting equal keys. Empty if it cannot.
std::vector<std::size_t> cutsOf(std::span<const Index> sorted, int shift)
{
    constexpr std::size_t kUsual = 2048;
    constexpr std::size_t kLongest = std::size_t{1} << 21U;
    std::vector<std::size_t> cuts{0};
    while (cuts.back() < sorted.size()) {
        const auto last =
            sorted.begin() + static_cast<std::ptrdiff_t>(std::min(cuts.back() + kUsual, sorted.size()) - 1);
        const std::size_t end = runLength(std::span(last, sorted.end()), shift) + (last - sorted.begin());
        if (end - cuts.back() > kLongest) {
            return {};
        }
        cuts.push_back(end);
    }
    return cuts;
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
    // Without a branch, this lists in turn where each run of several keys begins, and where it ends.
    RecycledVector<std::uint32_t> edges(keys.size + 1);
    std::uint32_t* edge = edges.data();
    const std::uint8_t* marks = starts.data();
    for (std::uint32_t place = 0; place < keys.size; ++place) {
        *edge = place;
        edge += marks[place] ^ marks[place + 1];
    }
    for (const std::uint32_t* run = edges.data(); run != edge; run += 2) {
        sizes.add(run[1] - run[0] + 1);
        inLongRuns += run[1] - run[0] + 1;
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

    template <class Key>
    bool fits() const
    {
        return std::reduce(m_widths.begin(), m_widths.end()) <= kMostBits<Key>;
    }

    template <class Key>
    void operator()(const EntryBatch& block, Key* packed) const
    {
        std::fill_n(packed, block.size, 0);
        for (std::size_t k = 0; k < block.order; ++k) {
            appendToKeys({block.indices[k], block.size}, m_shift, m_widths[k], packed);
        }
    }

    RecycledVector<std::uint64_t> keysOf(const EntryBatch& entries) const
    {
        RecycledVector<std::uint64_t> keys(entries.size);
        for (std::size_t begin = 0; begin < entries.size; begin += kKeyBlock) {
            (*this)(entries.part(begin, std::min(begin + kKeyBlock, entries.size)), &keys[begin]);
        }
        return keys;
    }

private:
    /// An index may take 32 bits, and a key of that width cannot be shifted so far.
    template <class Key>
    static constexpr unsigned kMostBits = sizeof(Key) == sizeof(Index) ? 31 : 64;

    int m_shift;
    std::vector<unsigned> m_widths;
};

/// For entries in any order.
template <class Key>
Tally tallyInBuckets(const EntryBatch& entries, const KeyPacker& pack, const Context& context)
{
    tbb::enumerable_thread_specific<KeyCounter<Key>> counters;
    KeyBuckets<Key>(entries, pack, context).forEach([&](std::span<Key> keys) { counters.local().count(keys); });
    return tallyOf(counters);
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
    if (!leading && !pack.fits<std::uint64_t>()) {
        return tallyBySorting(keys, shift, context);
    }
    if (cuts.empty()) {
        return pack.fits<Index>() ? tallyInBuckets<Index>(keys, pack, context)
                                  : tallyInBuckets<std::uint64_t>(keys, pack, context);
    }
    tbb::enumerable_thread_specific<KeyCounter<std::uint64_t>> counters;
    forEachInParallel(cuts.size() - 1, context, [&](std::size_t part) {
        const EntryBatch own = keys.part(cuts[part], cuts[part + 1]);
        if (leading) {
            countRuns(own, counters.local().sizes);
        } else {
            RecycledVector<std::uint64_t> packed = pack.keysOf(own);
            counters.local().count(packed);
        }
    });
    return tallyOf(counters);
}

std::vector<std::uint64_t> countBlocks(const SparseTensor& tensor, int mostShift, const Context& context)
{
    const std::vector<std::size_t> modes = modesBut(tensor);
    const std::vector<std::size_t> cuts = cutsOf(tensor.indices(0), mostShift);
    std::vector<std::uint64_t> blocks(mostShift);
    if (cuts.empty() || !KeyPacker(tensor.shape(), modes, 1).fits<std::uint64_t>()) {
        for (int shift = 1; shift <= mostShift; ++shift) {
            blocks[shift - 1] = tallyByIndices(tensor, modes, shift, context).groups();
        }
        return blocks;
    }
    // An entry that is alone in its block is alone in the smaller ones too, and so is left out from then on.
    using Counters = std::vector<KeyCounter<std::uint64_t>>;
    tbb::enumerable_thread_specific<Counters> counters(Counters(blocks.size()));
    forEachInParallel(cuts.size() - 1, context, [&](std::size_t part) {
        const std::size_t all = cuts[part + 1] - cuts[part];
        EntryBatch rest = tensor.entries().part(cuts[part], cuts[part + 1]);
        RecycledVector<Index> room(rest.order * all);
        for (int shift = mostShift; shift > 0; --shift) {
            RecycledVector<std::uint64_t> keys = KeyPacker(tensor.shape(), modes, shift).keysOf(rest);
            RecycledVector<std::uint32_t> shared(keys.size());
            shared.resize(RepeatSieve(std::span(keys)).listShared(std::span(keys), shared.data(), std::identity()));
            for (std::size_t mode = 0; mode < rest.order; ++mode) {
                const Index* from = std::exchange(rest.indices[mode], &room[mode * all]);
                std::ranges::transform(shared, &room[mode * all], [from](std::uint32_t place) { return from[place]; });
            }
            std::ranges::transform(shared, keys.begin(), [&](std::uint32_t place) { return keys[place]; });
            rest.size = shared.size();
            auto& counter = counters.local()[shift - 1];
            counter.count(std::span(keys).first(rest.size));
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

} // namespace tenscope
