#pragma once

#include "core/generate/RandomStream.h"
#include "core/tensor/Shape.h"

#include <span>
#include <vector>

namespace tenscope {

/// How many entries have each tuple of indices, by the tuples' hashes.
class TupleCounts {
public:
    /// For up to that many different tuples at a time.
    explicit TupleCounts(std::size_t most) : m_slots(most + (most / 2) + 4) {}

    /// Bit k of `modes` says whether mode k counts.
    static std::uint64_t hashOf(std::span<const Index> cell, std::uint32_t modes = UINT32_MAX)
    {
        std::uint64_t hash = 0;
        for (std::size_t mode = 0; mode < cell.size(); ++mode) {
            hash = ((modes >> mode) & 1U) != 0 ? scrambled(hash + cell[mode] + kGoldenStep) : hash;
        }
        return hash;
    }

    std::size_t distinct() const { return m_distinct; }
    std::uint32_t countOf(std::uint64_t hash) const { return m_slots[slotOf(hash)].count; }

    void add(std::uint64_t hash)
    {
        Slot& slot = m_slots[slotOf(hash)];
        m_distinct += slot.count == 0 ? 1 : 0;
        slot = {hash, slot.count + 1};
    }

    /// It must have been added.
    void remove(std::uint64_t hash);

    /// Adds a cell if no entry has it, and returns whether it did.
    bool take(std::span<const Index> cell)
    {
        const std::uint64_t hash = hashOf(cell);
        const bool isFree = countOf(hash) == 0;
        if (isFree) {
            add(hash);
        }
        return isFree;
    }

private:
    struct Slot {
        std::uint64_t hash = 0;
        std::uint32_t count = 0;
    };

    std::size_t after(std::size_t slot) const { return slot + 1 < m_slots.size() ? slot + 1 : 0; }

    std::size_t slotOf(std::uint64_t hash) const
    {
        std::size_t slot = Draw::below(hash, m_slots.size());
        while (m_slots[slot].count != 0 && m_slots[slot].hash != hash) {
            slot = after(slot);
        }
        return slot;
    }

    std::vector<Slot> m_slots;
    std::size_t m_distinct = 0;
};

} // namespace tenscope
