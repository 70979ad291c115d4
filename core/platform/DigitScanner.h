#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace tenscope {

/// Cuts text into runs of digits. It marks the non-digits of a whole block in a mask, and converts up to eight digits
/// with three multiplications, so that no branch depends on how long a number is. It reads up to kOverread bytes past
/// the text, which must end in a non-digit.
class DigitScanner {
public:
    static constexpr std::size_t kOverread = 32;

    /// Some digits, or none, and the character after them.
    struct Run {
        const char* begin;
        std::size_t length;

        char next() const { return begin[length]; }

        /// From 1 to 8 digits, which is what shortNumber() takes.
        bool isShort() const { return length - 1 < 8; }
        std::uint64_t shortNumber() const { return convert(begin, length); }

        /// For up to 19 digits.
        std::uint64_t number() const
        {
            constexpr std::uint64_t kEightDigits = 100'000'000;
            if (length <= 8) {
                return shortNumber();
            }
            const std::uint64_t upper =
                length <= 16 ? convert(begin, length - 8)
                             : (convert(begin, length - 16) * kEightDigits) + convert(begin + length - 16, 8);
            return (upper * kEightDigits) + convert(begin + length - 8, 8);
        }
    };

    explicit DigitScanner(const char* start) : m_block(start), m_position(start), m_mask(nonDigits(start)) {}

    /// Where the next run begins.
    const char* position() const { return m_position; }

    /// Takes a run and the character after it.
    Run take()
    {
        while (m_mask == 0) [[unlikely]] {
            m_block += kOverread;
            m_mask = nonDigits(m_block);
        }
        const char* end = m_block + static_cast<unsigned>(std::countr_zero(m_mask));
        m_mask &= m_mask - 1;
        const Run run{m_position, static_cast<std::size_t>(end - m_position)};
        m_position = end + 1;
        return run;
    }

private:
    static_assert(std::endian::native == std::endian::little);

    static std::uint32_t nonDigits(const char* text)
    {
        std::uint32_t mask = 0;
#ifdef __SSE2__
        // NOLINTBEGIN(portability-simd-intrinsics): the standard has no way to get a bit mask out of a vector.
        for (unsigned offset = 0; offset < kOverread; offset += 16) {
            // Only a digit is still below 128 after this sum, which stops at 255.
            const __m128i bytes = _mm_loadu_si128(reinterpret_cast<const __m128i*>(text + offset));
            const __m128i sums = _mm_adds_epu8(_mm_xor_si128(bytes, _mm_set1_epi8('0')), _mm_set1_epi8(128 - 10));
            mask |= static_cast<std::uint32_t>(_mm_movemask_epi8(sums)) << offset;
        }
        // NOLINTEND(portability-simd-intrinsics)
#else
        for (unsigned offset = 0; offset < kOverread; ++offset) {
            mask |= std::uint32_t{text[offset] < '0' || text[offset] > '9'} << offset;
        }
#endif
        return mask;
    }

    /// Joins neighboring digits, then pairs, then fours. The first factor also shifts out what follows the digits.
    static std::uint64_t convert(const char* digits, std::size_t count)
    {
        static constexpr auto kFirstFactors = [] {
            std::array<std::uint64_t, 9> factors{};
            for (std::size_t length = 1; length <= 8; ++length) {
                factors[length] = std::uint64_t{(10U << 8U) + 1} << (8 * (8 - length));
            }
            return factors;
        }();
        std::uint64_t word = 0;
        std::memcpy(&word, digits, sizeof word);
        word = ((word & 0x0f0f0f0f0f0f0f0fU) * kFirstFactors[count]) >> 8U;
        word = ((word & 0x00ff00ff00ff00ffU) * ((100U << 16U) + 1)) >> 16U;
        return ((word & 0x0000ffff0000ffffU) * ((std::uint64_t{10000} << 32U) + 1)) >> 32U;
    }

    const char* m_block;
    const char* m_position;
    std::uint32_t m_mask;
};

} // namespace tenscope
