#pragma once

#include "core/generate/RandomStream.h"
#include "core/tensor/Shape.h"

#include <algorithm>
#include <span>
#include <utility>

namespace tenscope {

/// Random numbers that are taken in turn. They are the same on every processor.
class Dealer {
public:
    explicit Dealer(std::uint64_t seed) : m_state(RandomStream(seed).at(0, 0, 0).first) {}

    std::uint64_t next() { return scrambled(m_state += kGoldenStep); }
    std::uint64_t below(std::uint64_t count) { return Draw::below(next(), count); }
    std::uint64_t within(IndexRange range) { return range.begin + below(range.size()); }

    template <class Range>
    void shuffle(Range& items)
    {
        for (std::size_t count = items.size(); count > 1; --count) {
            std::swap(items[count - 1], items[below(count)]);
        }
    }

private:
    std::uint64_t m_state;
};

/// Rounds numbers one after the other so that their sum stays right.
class RunningRounder {
public:
    std::uint64_t operator()(double number)
    {
        m_owed += number;
        const double whole = std::max(std::floor(m_owed), 0.0);
        m_owed -= whole;
        return static_cast<std::uint64_t>(whole);
    }

private:
    double m_owed = 0.5;
};

/// The cells that are taken, by their hashes.
class CellSet {
public:
    explicit CellSet(std::size_t most) : m_slots((2 * most) + 1) {}

    bool has(std::span<const Index> cell) const { return m_slots[slotOf(hashOf(cell))] != 0; }

    /// Returns whether it was free.
    bool take(std::span<const Index> cell)
    {
        const std::uint64_t hash = hashOf(cell);
        return std::exchange(m_slots[slotOf(hash)], hash) == 0;
    }

private:
    static std::uint64_t hashOf(std::span<const Index> cell)
    {
        std::uint64_t hash = 0;
        std::ranges::for_each(cell, [&](Index index) { hash = scrambled(hash + index + kGoldenStep); });
        return hash | 1U;
    }

    std::size_t slotOf(std::uint64_t hash) const
    {
        std::size_t slot = Draw::below(hash, m_slots.size());
        while (m_slots[slot] != 0 && m_slots[slot] != hash) {
            slot = slot + 1 < m_slots.size() ? slot + 1 : 0;
        }
        return slot;
    }

    std::vector<std::uint64_t> m_slots;
};

} // namespace tenscope
