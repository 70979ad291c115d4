#pragma once

#include "core/generate/like/Dealer.h"

#include <optional>

namespace tenscope {

/// How many more entries of one sort each index of a square matrix should get. Indices go by their places in a list.
class Quotas {
public:
    /// The places of each bin end where `binEnds` says.
    Quotas(std::vector<std::int32_t> left, std::span<const std::uint32_t> binEnds);

    /// A place of the bin that has some left, with a chance in proportion to what it began with.
    std::optional<std::uint32_t> draw(std::size_t bin, Dealer& dealer);
    /// The first place with some left from this one on, upward or downward.
    std::optional<std::uint32_t> nextFrom(std::uint32_t place, bool upward);

    /// It is negative for a place that got too many.
    std::int32_t leftAt(std::uint32_t place) const { return m_left[place]; }
    void use(std::uint32_t place) { --m_left[place]; }
    /// Neither draw() nor nextFrom() need find the place again.
    void giveBack(std::uint32_t place) { ++m_left[place]; }

private:
    std::vector<std::int32_t> m_left;
    /// For each bin, each of its places once for every entry that it began with.
    std::vector<std::vector<std::uint32_t>> m_lots;
    /// Downward and upward: for a place with none left, how far the search can jump.
    std::array<std::vector<std::uint32_t>, 2> m_jumps;
};

} // namespace tenscope
