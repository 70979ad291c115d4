#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <numbers>

namespace tenscope {

/// For counting cells, of which there are often more than 2^64.
using Wide = __uint128_t;

/// Mixes all bits of a word into all, one to one, as SplitMix64 does. Words that are kGoldenStep apart come out
/// independent, so one keyed draw can stand behind many cheap ones.
constexpr std::uint64_t scrambled(std::uint64_t word)
{
    word = (word ^ (word >> 30U)) * 0xbf58476d1ce4e5b9U;
    word = (word ^ (word >> 27U)) * 0x94d049bb133111ebU;
    return word ^ (word >> 31U);
}
inline constexpr std::uint64_t kGoldenStep = 0x9e3779b97f4a7c15U;

/// 128 random bits, and the numbers that can be made of them. The standard distributions are not used, since their
/// results differ between libraries, and a seed must give the same tensor everywhere and for good.
struct Draw {
    std::uint64_t first;
    std::uint64_t second;

    /// Uniform in [0, 1).
    static double unit(std::uint64_t bits)
    {
        return static_cast<double>(static_cast<std::int64_t>(bits >> 11U)) * 0x1p-53;
    }

    /// Uniform among the whole numbers below `count`.
    static std::uint64_t below(std::uint64_t bits, std::uint64_t count)
    {
        return static_cast<std::uint64_t>((Wide{bits} * count) >> 64U);
    }

    /// Standard normal, by Box and Muller's method. It uses up both halves.
    double normal() const
    {
        return std::sqrt(-2 * std::log(1 - unit(first))) * std::cos(2 * std::numbers::pi * unit(second));
    }
};

/// Random draws that are looked up by their place, and not taken in turn. So they do not depend on threads or on
/// which other draws were made, and any one of them can be made again.
class RandomStream {
public:
    explicit RandomStream(std::uint64_t seed) : m_seed(seed) {}

    /// A generator chooses what the three numbers mean: typically an object, what is drawn for it, and a counter.
    Draw at(std::uint64_t owner, std::uint32_t purpose, std::uint32_t counter) const
    {
        // Philox4x32-10, from Salmon, Moraes, Dror and Shaw, "Parallel random numbers: as easy as 1, 2, 3" (2011).
        std::array<std::uint32_t, 4> bits{low(owner), high(owner), purpose, counter};
        for (std::uint32_t round = 0; round < 10; ++round) {
            const std::uint64_t first = std::uint64_t{0xd2511f53} * bits[0];
            const std::uint64_t second = std::uint64_t{0xcd9e8d57} * bits[2];
            bits = {high(second) ^ bits[1] ^ (low(m_seed) + (round * 0x9e3779b9)), low(second),
                    high(first) ^ bits[3] ^ (high(m_seed) + (round * 0xbb67ae85)), low(first)};
        }
        return {(std::uint64_t{bits[0]} << 32U) | bits[1], (std::uint64_t{bits[2]} << 32U) | bits[3]};
    }

private:
    static std::uint32_t low(std::uint64_t word) { return static_cast<std::uint32_t>(word); }
    static std::uint32_t high(std::uint64_t word) { return static_cast<std::uint32_t>(word >> 32U); }

    std::uint64_t m_seed;
};

} // namespace tenscope
