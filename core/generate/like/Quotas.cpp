#include "core/generate/like/Quotas.h"

namespace tenscope {

Quotas::Quotas(std::vector<std::int32_t> left, std::span<const std::uint32_t> binEnds)
    : m_left(std::move(left)), m_lots(binEnds.size())
{
    m_jumps.fill(std::vector<std::uint32_t>(m_left.size(), 1));
    for (std::uint32_t bin = 0, place = 0; bin < binEnds.size(); ++bin) {
        for (; place < binEnds[bin]; ++place) {
            m_lots[bin].insert(m_lots[bin].end(), m_left[place], place);
        }
    }
}

std::optional<std::uint32_t> Quotas::draw(std::size_t bin, Dealer& dealer)
{
    for (std::vector<std::uint32_t>& lots = m_lots[bin]; !lots.empty(); lots.pop_back()) {
        std::uint32_t& lot = lots[dealer.below(lots.size())];
        if (m_left[lot] > 0) {
            return lot;
        }
        lot = lots.back();
    }
    return std::nullopt;
}

std::optional<std::uint32_t> Quotas::nextFrom(std::uint32_t place, bool upward)
{
    std::vector<std::uint32_t>& jumps = m_jumps[upward ? 1 : 0];
    // Below the first place, the number wraps around to beyond the last.
    const auto after = [&](std::uint32_t from) { return upward ? from + jumps[from] : from - jumps[from]; };
    const auto isSpent = [&](std::uint32_t own) { return own < m_left.size() && m_left[own] <= 0; };
    for (; isSpent(place); place = after(place)) {
        jumps[place] += isSpent(after(place)) ? jumps[after(place)] : 0;
    }
    return place < m_left.size() ? std::optional(place) : std::nullopt;
}

} // namespace tenscope
