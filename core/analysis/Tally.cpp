#include "core/analysis/Tally.h"

#include "core/tensor/Comparison.h"

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>
#include <tbb/parallel_sort.h>

#include <bit>
#include <numeric>

// Sorting 20 million keys takes a second. Here they are hashed into buckets that fit the cache, and counted there.
namespace tenscope {
namespace {

/// Counts groups by their size. Most are small, and skip the map.
class SizeCounter {
public:
    void add(std::uint64_t size) { ++(size < m_small.size() ? m_small[size] : m_large[size]); }

    void addTo(Tally& tally) const
    {
        for (std::size_t size = 1; size < m_small.size(); ++size) {
            if (m_small[size] > 0) {
                tally.groupsOfSize[size] += m_small[size];
            }
        }
        for (const auto& [size, groups] : m_large) {
            tally.groupsOfSize[size] += groups;
        }
    }

private:
    std::array<std::uint64_t, 256> m_small{};
    std::map<std::uint64_t, std::uint64_t> m_large;
};

/// One to one, so equal hashes mean equal keys.
std::uint64_t hashed(std::uint64_t key)
{
    key = (key ^ (key >> 32U)) * 0x9e3779b97f4a7c15U;
    key = (key ^ (key >> 29U)) * 0xbf58476d1ce4e5b9U;
    return key ^ (key >> 32U);
}

/// An open-addressed table that grows with the distinct hashes, which may be far fewer than all.
class HashCounter {
public:
    void count(std::span<const std::uint64_t> hashes)
    {
        constexpr std::size_t kLargestStart = 32768;
        m_slots.assign(std::min(std::bit_ceil((3 * hashes.size()) + 1), kLargestStart), {});
        std::size_t used = 0;
        for (const std::uint64_t hash : hashes) {
            Slot& slot = slotOf(hash);
            slot.hash = hash;
            used += slot.count++ == 0 ? 1 : 0;
            if (2 * used > m_slots.size()) {
                grow();
            }
        }
        std::ranges::for_each(m_slots, [&](const Slot& slot) { sizes.add(slot.count); });
    }

    SizeCounter sizes;

private:
    struct Slot {
        std::uint64_t hash = 0;
        std::uint64_t count = 0;
    };

    Slot& slotOf(std::uint64_t hash)
    {
        const std::size_t mask = m_slots.size() - 1;
        std::size_t place = hash & mask;
        while (m_slots[place].count != 0 && m_slots[place].hash != hash) {
            place = (place + 1) & mask;
        }
        return m_slots[place];
    }

    void grow()
    {
        for (const Slot& slot : std::exchange(m_slots, std::vector<Slot>(2 * m_slots.size()))) {
            if (slot.count != 0) {
                slotOf(slot.hash) = slot;
            }
        }
    }

    std::vector<Slot> m_slots;
};

/// `keysOf(batch, keys)` gives each entry of a batch its key.
template <class KeysOf>
Tally tallyKeys(const EntryBatch& entries, const Context& context, const KeysOf& keysOf)
{
    constexpr std::size_t kPiece = std::size_t{1} << 20U;
    constexpr std::size_t kBlock = 2048;
    context.memory.require(8 * static_cast<double>(entries.size), "counting");
    const unsigned bits = std::clamp(static_cast<unsigned>(std::bit_width(entries.size >> 13U)), 1U, 11U);
    const std::size_t buckets = std::size_t{1} << bits;
    const std::size_t pieces = (entries.size + kPiece - 1) / kPiece;
    // Where each piece's share of each bucket starts.
    std::vector<std::size_t> starts((pieces * buckets) + 1);
    const auto forEachHash = [&](const auto& visit) {
        tbb::parallel_for(std::size_t{0}, pieces, [&](std::size_t piece) {
            context.checkpoint();
            const std::span next = std::span(starts).subspan(piece * buckets, buckets);
            const std::size_t end = std::min((piece + 1) * kPiece, entries.size);
            std::array<std::uint64_t, kBlock> keys{};
            for (std::size_t begin = piece * kPiece; begin < end; begin += kBlock) {
                const EntryBatch block = entries.part(begin, std::min(begin + kBlock, end));
                keysOf(block, keys.data());
                for (const std::uint64_t key : std::span(keys).first(block.size)) {
                    const std::uint64_t hash = hashed(key);
                    visit(next[hash >> (64 - bits)]++, hash);
                }
            }
        });
    };
    forEachHash([](std::size_t, std::uint64_t) {});
    std::vector<std::size_t> bounds(buckets + 1);
    for (std::size_t bucket = 0, total = 0; bucket < buckets; bounds[++bucket] = total) {
        for (std::size_t piece = 0; piece < pieces; ++piece) {
            total += std::exchange(starts[(piece * buckets) + bucket], total);
        }
    }
    auto hashes = Column<std::uint64_t>::ofSize(entries.size);
    forEachHash([&](std::size_t place, std::uint64_t hash) { hashes.data()[place] = hash; });

    tbb::enumerable_thread_specific<HashCounter> counters;
    tbb::parallel_for(std::size_t{0}, buckets, [&](std::size_t bucket) {
        context.checkpoint();
        counters.local().count({hashes.data() + bounds[bucket], bounds[bucket + 1] - bounds[bucket]});
    });
    Tally tally;
    std::ranges::for_each(counters, [&](const HashCounter& counter) { counter.sizes.addTo(tally); });
    return tally;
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
    context.memory.require(8 * static_cast<double>(keys.size), "counting");
    const auto compare = [&](std::size_t a, std::size_t b) {
        for (const Index* column : std::span(keys.indices).first(keys.order)) {
            if (column[a] >> shift != column[b] >> shift) {
                return column[a] < column[b] ? -1 : 1;
            }
        }
        return 0;
    };
    std::vector<std::size_t> places(keys.size);
    std::iota(places.begin(), places.end(), 0);
    tbb::parallel_sort(places, [&](std::size_t a, std::size_t b) { return compare(a, b) < 0; });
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
    if (leading) {
        return tallyRuns(keys.size, [&](std::size_t a, std::size_t b) { return keys.compare(a, b) != 0; });
    }
    if (std::reduce(widths.begin(), widths.end()) > 64) {
        return tallyBySorting(keys, shift, context);
    }
    return tallyKeys(keys, context, [&](const EntryBatch& block, std::uint64_t* packed) {
        std::fill_n(packed, block.size, 0);
        for (std::size_t k = 0; k < block.order; ++k) {
            for (std::size_t i = 0; i < block.size; ++i) {
                packed[i] = (packed[i] << widths[k]) | (block.indices[k][i] >> shift);
            }
        }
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
