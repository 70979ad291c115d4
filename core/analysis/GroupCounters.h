#pragma once

#include "core/analysis/Tally.h"
#include "core/platform/Recycled.h"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <span>
#include <utility>

// What one thread counts with, for a Tally.
namespace tenscope {

/// Up to this many keys are counted within the cache.
inline constexpr std::size_t kLongestPart = std::size_t{1} << 19U;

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

/// Gives each key one of 2^bits places. Hashes of different numbers are independent of each other.
class KeyHash {
public:
    KeyHash(std::uint64_t number, unsigned bits) : m_factor(0x9e3779b97f4a7c15U * (number + 1)), m_shift(64 - bits)
    {
        m_factor = ((m_factor ^ (m_factor >> 29U)) * 0xbf58476d1ce4e5b9U) | 1U;
    }

    std::size_t places() const { return std::size_t{1} << (64 - m_shift); }
    std::size_t operator()(std::uint64_t key) const { return (key * m_factor) >> m_shift; }

private:
    std::uint64_t m_factor;
    unsigned m_shift;
};

/// Tells of most keys that occur only once in a list that they do.
class RepeatSieve {
public:
    template <class Key>
    explicit RepeatSieve(std::span<Key> keys)
        : m_hash(1, static_cast<unsigned>(std::bit_width((8 * keys.size()) + 1))), m_marks(m_hash.places(), 0)
    {
        const KeyHash hash = m_hash;
        for (std::uint8_t* marks = m_marks.data(); const Key key : keys) {
            marks[hash(key)] = static_cast<std::uint8_t>(((marks[hash(key)] << 1U) | 1U) & 3U);
        }
    }

    /// Lists `itemAt(place)` for each key that may repeat, and returns how many do.
    template <class Key, class Item, class ItemAt>
    std::size_t listShared(std::span<Key> keys, Item* list, const ItemAt& itemAt) const
    {
        const KeyHash hash = m_hash;
        const std::uint8_t* marks = m_marks.data();
        std::size_t shared = 0;
        for (std::uint32_t place = 0; place < keys.size(); ++place) {
            const std::size_t mark = marks[hash(keys[place])];
            list[shared] = itemAt(place);
            shared += mark >> 1U;
        }
        return shared;
    }

private:
    KeyHash m_hash;
    RecycledVector<std::uint8_t> m_marks;
};

/// The hash for a round of counting. A long list may hold only a few distinct keys, so a table grows only as far as
/// that of the round before was filled.
inline KeyHash hashOfRound(std::uint64_t round, std::size_t keys, std::size_t filledBefore)
{
    const std::size_t slots = std::min(2 * keys, std::max<std::size_t>(8 * filledBefore, INT16_MAX));
    return {round + 2, static_cast<unsigned>(std::bit_width(slots))};
}

/// Counts equal keys in a hash table. A processor cannot foresee which keys collide, so there is no probing: the first
/// key in a slot owns it, and the others wait for the next round, with another hash.
template <class Key>
class KeyCounter {
public:
    /// Overwrites the keys. None of them may come again in a later call.
    void count(std::span<Key> keys)
    {
        if (keys.size() <= kLongestPart) {
            const std::size_t shared =
                RepeatSieve(keys).listShared(keys, keys.data(), [keys](std::size_t place) { return keys[place]; });
            sizes.addSingles(keys.size() - shared);
            keys = keys.first(shared);
        }
        for (std::size_t round = 0, filled = 0; !keys.empty(); ++round) {
            filled = countOwners(keys, hashOfRound(round, keys.size(), filled));
        }
    }

    SizeCounter sizes;

private:
    struct Slot {
        Key key;
        std::uint64_t count;
    };

    /// Leaves in `keys` those that must wait. Returns how many slots were used.
    std::size_t countOwners(std::span<Key>& keys, const KeyHash hash)
    {
        m_slots.resize(std::max(m_slots.size(), hash.places()));
        m_used.resize(m_slots.size() + 1);
        Slot* const slots = m_slots.data();
        Slot** used = m_used.data();
        Key* waiting = keys.data();
        for (const Key key : keys) {
            Slot& slot = slots[hash(key)];
            const auto isFree = static_cast<Key>(slot.count == 0);
            const Key owner = slot.key ^ ((slot.key ^ key) & (0 - isFree));
            slot = {owner, slot.count + static_cast<Key>(owner == key)};
            *used = &slot;
            used += isFree;
            *waiting = key;
            waiting += static_cast<Key>(owner != key);
        }
        keys = {keys.data(), waiting};
        std::for_each(m_used.data(), used, [this](Slot* slot) { sizes.add(std::exchange(slot->count, 0)); });
        return used - m_used.data();
    }

    std::vector<Slot> m_slots;
    std::vector<Slot*> m_used;
};

/// The same where only the number of distinct keys matters, which takes half as long. It overwrites the keys.
inline std::uint64_t countDistinct(std::span<std::uint64_t> keys)
{
    std::uint64_t distinct = 0;
    for (std::size_t round = 0, filled = 0; !keys.empty(); ++round) {
        const KeyHash hash = hashOfRound(round, keys.size(), filled);
        RecycledVector<std::uint64_t> owners(hash.places());
        RecycledVector<std::uint8_t> isFilled(hash.places(), 0);
        std::uint64_t* const owner = owners.data();
        for (std::uint8_t* marks = isFilled.data(); const std::uint64_t key : keys) {
            owner[hash(key)] = key;
            marks[hash(key)] = 1;
        }
        std::uint64_t* waiting = keys.data();
        for (const std::uint64_t key : keys) {
            *waiting = key;
            waiting += static_cast<std::size_t>(owner[hash(key)] != key);
        }
        keys = {keys.data(), waiting};
        filled = std::accumulate(isFilled.begin(), isFilled.end(), std::uint32_t{0});
        distinct += filled;
    }
    return distinct;
}

} // namespace tenscope
