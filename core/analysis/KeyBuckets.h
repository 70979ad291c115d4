#pragma once

#include "core/analysis/GroupCounters.h"
#include "core/base/Parallel.h"
#include "core/platform/Column.h"
#include "core/platform/SpillFile.h"

#include <functional>

namespace tenscope {

/// So many keys are made at a time, and stay in the first-level cache.
inline constexpr std::size_t kKeyBlock = 1024;

/// Brings the entries' equal keys together without sorting them: they are hashed into buckets that fit the cache.
template <class Key>
class KeyBuckets {
public:
    /// Gives each entry of a block its key.
    using KeysOf = std::function<void(const EntryBatch&, Key*)>;

    KeyBuckets(const EntryBatch& entries, KeysOf keysOf, const Context& context)
        : m_entries(entries), m_keysOf(std::move(keysOf)), m_context(context),
          m_hash(0, std::clamp(static_cast<unsigned>(std::bit_width(entries.size >> 13U)), 1U, 11U)),
          m_next((entries.size + kPiece - 1) / kPiece, std::vector<std::size_t>(m_hash.places()))
    {
        forEachKeyBlock([hash = m_hash](std::span<Key> keys, std::span<std::size_t> counts) {
            std::ranges::for_each(keys, [=](Key key) { ++counts[hash(key)]; });
        });
        for (std::size_t bucket = 0; bucket < m_hash.places(); ++bucket) {
            std::size_t total = m_bounds.back();
            std::ranges::for_each(m_next, [&](auto& next) { total += std::exchange(next[bucket], total); });
            m_bounds.push_back(total);
        }
    }

    /// Calls `visit` with each bucket, on all threads. It may overwrite the keys.
    void forEach(const std::function<void(std::span<Key>)>& visit) &&
    {
        // Getting memory can cost more than reading the entries again, so wide keys take two turns in the same room.
        const std::size_t atOnce = m_hash.places() * sizeof(Index) / sizeof(Key);
        const std::size_t most = std::max(m_bounds[atOnce], m_entries.size - m_bounds[atOnce]);
        requireRoomForColumns(m_context, static_cast<double>(sizeof(Key) * most), "counting");
        auto room = Column<Key>::ofSize(most, m_context.spill);
        for (std::size_t first = 0; first < m_hash.places(); first += atOnce) {
            gather({first, first + atOnce}, room.data());
            forEachInParallel(atOnce, m_context, [&](std::size_t k) {
                visit({room.data() + (m_bounds[first + k] - m_bounds[first]),
                       m_bounds[first + k + 1] - m_bounds[first + k]});
            });
        }
    }

private:
    static constexpr std::size_t kPiece = std::size_t{1} << 19U;

    /// `visit` also gets the piece's row of m_next.
    void forEachKeyBlock(const std::function<void(std::span<Key>, std::span<std::size_t>)>& visit)
    {
        const auto work = [&](std::size_t begin, std::size_t end) {
            std::array<Key, kKeyBlock> keys{};
            for (const std::span next(m_next[begin / kPiece]); begin < end; begin += kKeyBlock) {
                const EntryBatch block = m_entries.part(begin, std::min(begin + kKeyBlock, end));
                m_keysOf(block, keys.data());
                visit(std::span(keys).first(block.size), next);
            }
        };
        forEachBlock(m_entries.size, m_context, work, kPiece);
    }

    void gather(IndexRange buckets, Key* room)
    {
        forEachKeyBlock([this, buckets, room](std::span<Key> keys, std::span<std::size_t> next) {
            const KeyHash hash = m_hash;
            if (const IndexRange wanted = buckets; wanted.size() < hash.places()) {
                Key* kept = keys.data();
                for (const Key key : keys) {
                    *kept = key;
                    kept += static_cast<std::size_t>(hash(key) - wanted.begin < wanted.size());
                }
                keys = {keys.data(), kept};
            }
            Key* const target = room;
            for (const std::size_t start = m_bounds[buckets.begin]; const Key key : keys) {
                Key* place = target + (next[hash(key)]++ - start);
                // The processor cannot foresee a thousand streams.
                __builtin_prefetch(place + (64 / sizeof(Key)), 1);
                *place = key;
            }
        });
    }

    EntryBatch m_entries;
    KeysOf m_keysOf;
    const Context& m_context;
    KeyHash m_hash;
    /// For each piece of the entries and each bucket, where its next key goes.
    std::vector<std::vector<std::size_t>> m_next;
    /// Where each bucket starts, and the last one ends.
    std::vector<std::size_t> m_bounds{0};
};

} // namespace tenscope
