#pragma once

#include "core/generate/RandomStream.h"
#include "core/tensor/Shape.h"

#include <algorithm>
#include <span>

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

} // namespace tenscope
