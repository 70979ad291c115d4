#include "core/generate/RandomPermutation.h"

#include <ranges>

namespace tenscope {

RandomPermutation::RandomPermutation(Wide count, const RandomStream& random, std::uint64_t owner) : m_count(count)
{
    // Over fewer bits, a Feistel network does not reach all orders evenly.
    unsigned bits = 8;
    while ((count - 1) >> bits != 0) {
        ++bits;
    }
    m_lowBits = bits / 2;
    m_highBits = bits - m_lowBits;
    constexpr std::uint32_t kKeyPurpose = 0x6b6579;
    for (std::uint32_t round = 0; round < m_keys.size(); ++round) {
        m_keys[round] = random.at(owner, kKeyPurpose, round);
    }
}

Wide RandomPermutation::operator()(Wide place) const
{
    do {
        auto low = static_cast<std::uint64_t>(place & ((Wide{1} << m_lowBits) - 1));
        auto high = static_cast<std::uint64_t>(place >> m_lowBits);
        for (const Draw& key : m_keys) {
            high ^= scrambled(low + key.first) >> (64 - m_highBits);
            low ^= scrambled(high + key.second) >> (64 - m_lowBits);
        }
        place = (Wide{high} << m_lowBits) | low;
    } while (place >= m_count);
    return place;
}

Wide RandomPermutation::placeOf(Wide number) const
{
    do {
        auto low = static_cast<std::uint64_t>(number & ((Wide{1} << m_lowBits) - 1));
        auto high = static_cast<std::uint64_t>(number >> m_lowBits);
        for (const Draw& key : m_keys | std::views::reverse) {
            low ^= scrambled(high + key.second) >> (64 - m_lowBits);
            high ^= scrambled(low + key.first) >> (64 - m_highBits);
        }
        number = (Wide{high} << m_lowBits) | low;
    } while (number >= m_count);
    return number;
}

} // namespace tenscope
