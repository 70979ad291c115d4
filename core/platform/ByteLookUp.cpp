#include "core/platform/ByteLookUp.h"

#include <algorithm>
#include <bit>
#include <cstring>

#ifdef __x86_64__
#include <immintrin.h>
#endif

namespace tenscope {
namespace {

constexpr std::size_t kShuffledBytes = 16;

#ifdef __x86_64__
// NOLINTBEGIN(portability-simd-intrinsics): a byte shuffle has no standard form.
[[gnu::target("ssse3")]] void shuffleBytes(const std::uint16_t* places, std::span<const std::uint8_t> offsets,
                                           const std::uint8_t* table, std::uint8_t* found)
{
    for (std::size_t i = 0; i < offsets.size(); i += kShuffledBytes) {
        _mm_storeu_si128(reinterpret_cast<__m128i*>(found + i),
                         _mm_shuffle_epi8(_mm_loadu_si128(reinterpret_cast<const __m128i*>(table + places[i])),
                                          _mm_loadu_si128(reinterpret_cast<const __m128i*>(&offsets[i]))));
    }
}
// NOLINTEND(portability-simd-intrinsics)
#endif

} // namespace

// Eight at a time, since the stores are what limits this.
void lookUp(std::span<const std::uint16_t> places, const std::uint8_t* table, std::uint8_t* found)
{
    static_assert(std::endian::native == std::endian::little);
    const std::size_t whole = places.size() / 8 * 8;
    for (std::size_t i = 0; i < whole; i += 8) {
        std::uint64_t eight = 0;
        for (std::size_t k = 0; k < 8; ++k) {
            eight |= std::uint64_t{table[places[i + k]]} << (8 * k);
        }
        std::memcpy(found + i, &eight, sizeof eight);
    }
    std::ranges::transform(places.subspan(whole), found + whole, [table](std::uint16_t place) { return table[place]; });
}

ByteStretcher::ByteStretcher(std::vector<std::uint16_t> places) : m_places(std::move(places))
{
    for (std::size_t i = 0; i < m_places.size(); ++i) {
        const std::size_t first = m_places[i / kShuffledBytes * kShuffledBytes];
        if (first + kShuffledBytes - 1 > m_places.back()) {
            break;
        }
        m_offsets.push_back(static_cast<std::uint8_t>(m_places[i] - first));
    }
}

void ByteStretcher::stretch(const std::uint8_t* table, std::uint8_t* found) const
{
    std::size_t done = 0;
#ifdef __x86_64__
    if (__builtin_cpu_supports("ssse3")) {
        shuffleBytes(m_places.data(), m_offsets, table, found);
        done = m_offsets.size();
    }
#endif
    lookUp(std::span(m_places).subspan(done), table, found + done);
}

} // namespace tenscope
