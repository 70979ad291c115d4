#pragma once

#include "core/analysis/Tally.h"
#include "core/platform/Recycled.h"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <utility>

// What one thread counts with, for a Tally.
namespace tenscope {

/// Up to this many hashes are counted within the cache.
inline constexpr std::size_t kLongestPart = std::size_t{1} << 21U;

/// Counts groups by their size. Most are small, and skip the map.
class SizeCounter {
public:
    void add(std::uint64_t size) { ++(size < m_small.size() ? m_small[size] : m_large[size]); }
    void addSingles(std::uint64_t groups) { m_small[1] += groups; }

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

/// An open-addressed table that grows with the distinct hashes, which may be far fewer than all.
class HashCounter {
public:
    /// None of these hashes may come again in a later call.
    void count(std::span<const std::uint64_t> hashes)
    {
        // The table of a longer list would not fit the cache. A very long one is mostly repeats, and not worth a copy.
        constexpr int kPieceBits = 11;
        const int bits = static_cast<int>(std::bit_width(hashes.size())) - kPieceBits;
        if (bits < 3 || hashes.size() > kLongestPart) {
            countPiece(hashes);
            return;
        }
        const auto pieceOf = [bits](std::uint64_t hash) { return (hash >> 32U) & ((std::uint64_t{1} << bits) - 1); };
        std::vector<std::size_t> ends(std::size_t{1} << bits);
        std::ranges::for_each(hashes, [&](std::uint64_t hash) { ++ends[pieceOf(hash)]; });
        std::exclusive_scan(ends.begin(), ends.end(), ends.begin(), std::size_t{0});
        m_pieces.resize(hashes.size());
        std::ranges::for_each(hashes, [&](std::uint64_t hash) { m_pieces[ends[pieceOf(hash)]++] = hash; });
        for (std::size_t begin = 0; const std::size_t end : ends) {
            countPiece(std::span(m_pieces).first(end).subspan(std::exchange(begin, end)));
        }
    }

    SizeCounter sizes;

private:
    static constexpr std::size_t kSieve = std::size_t{1} << 15U;

    struct Slot {
        std::uint64_t hash = 0;
        std::uint64_t count = 0;
    };

    /// Counts the hashes that are alone in their place of a sieve, which takes no branch. Returns the others.
    std::span<const std::uint64_t> sift(std::span<const std::uint64_t> hashes)
    {
        std::array<std::uint8_t, kSieve> seen{};
        for (const std::uint64_t hash : hashes) {
            std::uint8_t& mark = seen[(hash >> 16U) % kSieve];
            mark = static_cast<std::uint8_t>(((mark << 1U) | 1U) & 3U);
        }
        m_shared.resize(hashes.size());
        std::size_t shared = 0;
        for (std::uint64_t* room = m_shared.data(); const std::uint64_t hash : hashes) {
            room[shared] = hash;
            shared += seen[(hash >> 16U) % kSieve] >> 1U;
        }
        sizes.addSingles(hashes.size() - shared);
        return {m_shared.data(), shared};
    }

    void countPiece(std::span<const std::uint64_t> hashes)
    {
        for (const std::uint64_t hash : hashes.size() <= kSieve / 2 ? sift(hashes) : hashes) {
            const std::size_t place = placeOf(hash);
            if (m_slots[place].count++ == 0) {
                m_slots[place].hash = hash;
                m_used.push_back(place);
                if (4 * m_used.size() > m_slots.size()) {
                    grow();
                }
            }
        }
        for (const std::size_t place : m_used) {
            sizes.add(std::exchange(m_slots[place].count, 0));
        }
        m_used.clear();
    }

    std::size_t placeOf(std::uint64_t hash) const
    {
        const std::size_t mask = m_slots.size() - 1;
        std::size_t place = hash & mask;
        while (m_slots[place].count != 0 && m_slots[place].hash != hash) {
            place = (place + 1) & mask;
        }
        return place;
    }

    void grow()
    {
        const std::vector<Slot> before = std::exchange(m_slots, std::vector<Slot>(2 * m_slots.size()));
        for (std::size_t& place : m_used) {
            const Slot& slot = before[place];
            place = placeOf(slot.hash);
            m_slots[place] = slot;
        }
    }

    std::vector<Slot> m_slots = std::vector<Slot>(1024);
    std::vector<std::size_t> m_used;
    RecycledVector<std::uint64_t> m_pieces;
    RecycledVector<std::uint64_t> m_shared;
};

} // namespace tenscope
