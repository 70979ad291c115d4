#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

namespace tenscope {

/// A bin's number, rounded to six digits, as the upper half of a double. Choosing a scale and shading a million bins
/// take a few vector instructions per eight of these. Magnitudes are ordered as their keys are.
using BinKey = std::uint32_t;

namespace bin_key {

inline constexpr BinKey kAbsent = 0;
inline constexpr BinKey kSign = 0x80000000;
inline constexpr BinKey kZero = kSign;
inline constexpr BinKey kNonFinite = 0x7fffffff;
/// A sum of finite values can overflow, and then counts as this.
inline constexpr BinKey kGreatest = 0x7fefffff;

inline BinKey of(double number)
{
    const auto bits = std::bit_cast<std::uint64_t>(number);
    const auto upper = static_cast<BinKey>(bits >> 32U);
    const auto lower = static_cast<BinKey>(bits);
    const BinKey magnitude = upper & ~kSign;
    const BinKey key = std::min(std::max(magnitude + (lower >> 31U), 1U), kGreatest) | (upper & kSign);
    const BinKey finite = (magnitude | lower) == 0 ? kZero : key;
    return magnitude > kGreatest + 1 ? kNonFinite : finite;
}

inline double magnitudeOf(BinKey key)
{
    return std::bit_cast<double>(std::uint64_t{key & ~kSign} << 32U);
}

} // namespace bin_key

} // namespace tenscope
