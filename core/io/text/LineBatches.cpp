#include "core/io/text/LineBatches.h"

#ifdef __x86_64__
#include <bit>

#include <immintrin.h>

// NOLINTBEGIN(portability-simd-intrinsics): byte shuffles and masks have no standard form.
// Where a mask of all ones is given, GCC 12 warns falsely of the form without a mask.
#define TENSCOPE_AVX512 gnu::target("avx512bw,avx512dq,avx512vl,avx512vbmi,avx512vbmi2,avx512vpopcntdq,bmi,bmi2,lzcnt")

namespace tenscope {
namespace {

constexpr std::size_t kVectorBytes = 64;
constexpr std::size_t kIndexSlotBytes = 8;
constexpr std::size_t kValueSlotBytes = 16;
constexpr std::size_t kIndexSlots = kVectorBytes / kIndexSlotBytes;
constexpr std::size_t kValueSlots = kVectorBytes / kValueSlotBytes;
constexpr std::size_t kBatchLines = 256;
/// No field has a newline.
constexpr char kValuePadding = '\n' ^ '0';
constexpr __mmask64 kAllBytes = ~__mmask64{0};

using VectorBytes = std::array<std::uint8_t, kVectorBytes>;

/// A step takes as many of the lines that end within one vector of text as one vector has slots for.
struct StepPlan {
    explicit StepPlan(const LineLayout& layout)
        : order(layout.order()), lines(std::min(kIndexSlots / order, kValueSlots)), dialect(layout.dialect)
    {
        // No step has this many fields, so this one is always empty. It also stands before the first, as -1 wraps.
        constexpr std::uint8_t kNoField = kVectorBytes - 1;
        indexFields.fill(kNoField);
        valueFields.fill(kNoField);
        std::uint8_t field = 0;
        for (std::size_t line = 0; line < lines; ++line) {
            for (std::size_t slot = line; const LineLayout::Role role : layout.roles) {
                if (role == LineLayout::Role::Value) {
                    std::fill_n(&valueFields[line * kValueSlotBytes], kValueSlotBytes - 1, field++);
                } else {
                    std::fill_n(&indexFields[slot * kIndexSlotBytes], kIndexSlotBytes, field++);
                    slot += lines;
                }
            }
            lastFields |= std::uint64_t{1} << (field - 1U);
        }
    }

    std::size_t order;
    std::size_t lines;
    Dialect dialect;
    /// Which of a step's fields end a line, a bit for each.
    std::uint64_t lastFields = 0;
    /// The field that each byte of the slots comes from. Those of indices go mode after mode.
    VectorBytes indexFields{};
    VectorBytes valueFields{};
};

/// In a slot, a field's last character comes first, and digits have become their numbers. The rest is
/// 0 for an index, and kValuePadding for a value.
struct alignas(kVectorBytes) SlotBatch {
    /// The last step, and the last vector that is converted, go beyond the batch.
    static constexpr std::size_t kRoom = kBatchLines + (2 * kIndexSlots);

    std::array<std::array<std::uint8_t, kRoom * kIndexSlotBytes>, kIndexSlots> indices;
    std::array<std::uint8_t, kRoom * kValueSlotBytes> values;
};

/// first, first + 1, ..., starting again after each `period` bytes.
constexpr VectorBytes countingBytes(std::size_t first, std::size_t period)
{
    VectorBytes bytes{};
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        bytes[i] = static_cast<std::uint8_t>(first + (i % period));
    }
    return bytes;
}

/// `starts` has for each field the place where the next one starts. `used` counts the characters that found room.
template <std::size_t SlotBytes>
[[TENSCOPE_AVX512]] inline __m512i slotsOf(__m512i digits, __m512i starts, __m512i fields, unsigned& used)
{
    static constexpr VectorBytes kBack = countingBytes(2, SlotBytes);
    const __m512i places =
        _mm512_sub_epi8(_mm512_maskz_permutexvar_epi8(kAllBytes, fields, starts), _mm512_loadu_si512(kBack.data()));
    const __m512i fieldsBefore = _mm512_sub_epi8(fields, _mm512_set1_epi8(1));
    const __mmask64 inField =
        _mm512_cmpge_epi8_mask(places, _mm512_maskz_permutexvar_epi8(kAllBytes, fieldsBefore, starts));
    used += std::popcount(inField);
    return _mm512_mask_permutexvar_epi8(_mm512_set1_epi8(SlotBytes == kValueSlotBytes ? kValuePadding : 0), inField,
                                        places, digits);
}

/// Fills a batch from the front of `text`, and returns its lines. It stops early at a line that has the wrong number
/// of fields, or one that is empty or too long.
template <bool HasValue>
[[TENSCOPE_AVX512]] std::size_t fillSlots(std::string_view& text, const StepPlan& plan, SlotBatch& batch)
{
    static constexpr VectorBytes kNextPlaces = countingBytes(1, kVectorBytes);
    const __m512i separator = _mm512_set1_epi8(plan.dialect.separator);
    const __m512i tab = _mm512_set1_epi8(plan.dialect.separator == ' ' ? '\t' : plan.dialect.separator);
    const __m512i indexFields = _mm512_loadu_si512(plan.indexFields.data());
    const __m512i valueFields = _mm512_loadu_si512(plan.valueFields.data());
    // Copies, which the compiler then knows that no store changes.
    const std::size_t order = plan.order;
    const std::size_t linesPerStep = plan.lines;
    const std::uint64_t lastFields = plan.lastFields;
    const unsigned stepMask = (1U << linesPerStep) - 1;
    std::string_view rest = text;
    std::size_t count = 0;
    while (count < kBatchLines && rest.size() >= kVectorBytes) {
        const __m512i bytes = _mm512_loadu_si512(rest.data());
        const std::uint64_t newlines = _pdep_u64(stepMask, _mm512_cmpeq_epi8_mask(bytes, _mm512_set1_epi8('\n')));
        const auto length = static_cast<unsigned>(std::bit_width(newlines));
        const std::uint64_t ends =
            newlines | _bzhi_u64(_mm512_cmpeq_epi8_mask(bytes, separator) | _mm512_cmpeq_epi8_mask(bytes, tab), length);
        const __m512i starts = _mm512_maskz_compress_epi8(ends, _mm512_loadu_si512(kNextPlaces.data()));
        const __m512i digits = _mm512_xor_si512(bytes, _mm512_set1_epi8('0'));

        const auto fields = static_cast<unsigned>(std::popcount(ends));
        unsigned used = fields;
        const __m512i indices = slotsOf<kIndexSlotBytes>(digits, starts, indexFields, used);
        for (std::size_t mode = 0, slot = 0; mode < order; ++mode, slot += linesPerStep) {
            _mm512_mask_storeu_epi64(batch.indices[mode].data() + (count * kIndexSlotBytes) - (slot * kIndexSlotBytes),
                                     static_cast<__mmask8>(stepMask << slot), indices);
        }
        if constexpr (HasValue) {
            _mm512_storeu_si512(&batch.values[count * kValueSlotBytes],
                                slotsOf<kValueSlotBytes>(digits, starts, valueFields, used));
        }
        const std::uint64_t emptyFields = ends & ((ends << 1U) | 1U);
        if (length == 0 || used != length || emptyFields != 0 ||
            _pext_u64(newlines, ends) != _bzhi_u64(lastFields, fields)) {
            break;
        }
        count += std::popcount(newlines);
        rest.remove_prefix(length);
    }
    text = rest;
    return count;
}

/// The numbers of two vectors' groups of eight digits. Each quarter has two from the first, and then two from the
/// second.
[[TENSCOPE_AVX512]] inline __m512i numbersOf(__m512i first, __m512i second)
{
    const __m512i tens = _mm512_set1_epi16(0x0a01);
    const __m512i hundreds = _mm512_set1_epi32(0x0064'0001);
    const __m512i groupsOfFour = _mm512_packus_epi32(_mm512_madd_epi16(_mm512_maddubs_epi16(first, tens), hundreds),
                                                     _mm512_madd_epi16(_mm512_maddubs_epi16(second, tens), hundreds));
    return _mm512_madd_epi16(groupsOfFour, _mm512_set1_epi32(0x2710'0001));
}

[[TENSCOPE_AVX512]] inline std::uint64_t nonDigitsOf(__m512i digits)
{
    return _mm512_cmpgt_epu8_mask(digits, _mm512_set1_epi8(9));
}

/// A bit for each of up to 16 slots from `first` on that lies below `count`.
inline unsigned slotsBelow(std::size_t first, std::size_t count)
{
    return (1U << std::min<std::size_t>(count - first, 16)) - 1;
}

/// Returns the indices' extent, or nothing if one has a character that is no digit.
[[TENSCOPE_AVX512]] std::optional<Extent> convertIndices(const std::uint8_t* slots, std::span<Index> column)
{
    const __m512i inOrder = _mm512_setr_epi32(0, 1, 4, 5, 8, 9, 12, 13, 2, 3, 6, 7, 10, 11, 14, 15);
    __m512i characters{};
    __m512i lowest = _mm512_set1_epi32(-1);
    __m512i highest{};
    for (std::size_t i = 0; i < column.size(); i += 2 * kIndexSlots, slots += 2 * kVectorBytes) {
        const auto taken = static_cast<__mmask16>(slotsBelow(i, column.size()));
        const __m512i first = _mm512_maskz_loadu_epi64(static_cast<__mmask8>(taken), slots);
        const __m512i second = _mm512_maskz_loadu_epi64(static_cast<__mmask8>(taken >> 8U), slots + kVectorBytes);
        characters = _mm512_max_epu8(characters, _mm512_max_epu8(first, second));
        const __m512i numbers = _mm512_maskz_permutexvar_epi32(taken, inOrder, numbersOf(first, second));
        lowest = _mm512_mask_min_epu32(lowest, taken, lowest, numbers);
        highest = _mm512_mask_max_epu32(highest, taken, highest, numbers);
        _mm512_mask_storeu_epi32(&column[i], taken, _mm512_sub_epi32(numbers, _mm512_set1_epi32(1)));
    }
    using Lanes = std::array<Index, 2 * kIndexSlots>;
    const Extent extent{std::ranges::min(std::bit_cast<Lanes>(lowest)),
                        std::ranges::max(std::bit_cast<Lanes>(highest))};
    return nonDigitsOf(characters) == 0 ? std::optional(extent) : std::nullopt;
}

/// Four values. The masks have a bit for each byte of their slots.
struct Decimals {
    __m512i digits;
    std::uint64_t fractions;
    std::uint64_t signs;
    /// Not 0 if any is no plain decimal.
    std::uint64_t faults;
};

[[TENSCOPE_AVX512]] inline Decimals splitDecimals(__m512i slots, __m512i decimalMark)
{
    constexpr std::uint64_t kFirstBytes = 0x0001'0001'0001'0001;
    // No field reaches a slot's last byte. A value without a decimal mark is taken to have one there.
    constexpr std::uint64_t kSpareBytes = kFirstBytes << 15U;
    const std::uint64_t used = _mm512_cmpneq_epi8_mask(slots, _mm512_set1_epi8(kValuePadding));
    const std::uint64_t marks = _mm512_cmpeq_epi8_mask(slots, decimalMark);
    const std::uint64_t signs = _mm512_cmpeq_epi8_mask(slots, _mm512_set1_epi8('-' ^ '0'));
    const std::uint64_t isDigit = ~nonDigitsOf(slots);
    const std::uint64_t borrowed = (marks | kSpareBytes) - kFirstBytes;
    const std::uint64_t fractions = borrowed & ~(marks | kSpareBytes);

    const std::uint64_t strangers = used ^ (isDigit | marks | signs);
    const std::uint64_t secondMarks = marks & borrowed;
    const std::uint64_t lateSigns = signs & (used >> 1U);
    const std::uint64_t withoutDigits = kSpareBytes & ~((isDigit | kSpareBytes) - kFirstBytes);
    const __m512i digits = _mm512_maskz_mov_epi8(isDigit, slots);
    return {_mm512_mask_alignr_epi8(digits, ~fractions, __m512i{}, digits, 1), fractions, signs,
            strangers | secondMarks | lateSigns | withoutDigits};
}

/// The masks of twice four slots, as a number for each slot.
[[TENSCOPE_AVX512]] inline __m512i bitsPerSlot(std::uint64_t first, std::uint64_t second)
{
    return _mm512_maskz_cvtepu16_epi64(
        0xff, _mm_set_epi64x(static_cast<std::int64_t>(second), static_cast<std::int64_t>(first)));
}

/// Returns whether all are plain decimals. `slots` must hold such beyond the last, up to a whole number of rounds.
[[TENSCOPE_AVX512]] bool convertValues(const std::uint8_t* slots, const Dialect& dialect, std::span<double> column)
{
    static constexpr std::array<double, kValueSlotBytes> kPowers{1,   1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                                 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1};
    const __m512i decimalMark = _mm512_set1_epi8(dialect.decimalComma ? ',' ^ '0' : '.' ^ '0');
    const __m512i lowThenHigh = _mm512_setr_epi32(0, 4, 8, 12, 2, 6, 10, 14, 1, 5, 9, 13, 3, 7, 11, 15);
    std::uint64_t faults = 0;
    for (std::size_t i = 0; i < column.size(); i += 2 * kValueSlots, slots += 2 * kVectorBytes) {
        const Decimals first = splitDecimals(_mm512_loadu_si512(slots), decimalMark);
        const Decimals second = splitDecimals(_mm512_loadu_si512(slots + kVectorBytes), decimalMark);
        faults |= first.faults | second.faults;
        const __m512i halves =
            _mm512_maskz_permutexvar_epi32(0xffff, lowThenHigh, numbersOf(first.digits, second.digits));
        const __m512d whole = (_mm512_maskz_cvtepi32_pd(0xff, _mm512_maskz_extracti64x4_epi64(0xf, halves, 1)) * 1e8) +
                              _mm512_maskz_cvtepi32_pd(0xff, _mm512_maskz_extracti64x4_epi64(0xf, halves, 0));
        const __m512d powers = _mm512_permutex2var_pd(
            _mm512_loadu_pd(kPowers.data()), _mm512_popcnt_epi64(bitsPerSlot(first.fractions, second.fractions)),
            _mm512_loadu_pd(&kPowers[kPowers.size() / 2]));
        const __m512i signs = bitsPerSlot(first.signs, second.signs);
        const __m512d divisors =
            _mm512_mask_xor_pd(powers, _mm512_test_epi64_mask(signs, signs), powers, _mm512_set1_pd(-0.0));
        // Up to 15 digits and their power of ten are both exact doubles, so one division rounds correctly.
        _mm512_mask_storeu_pd(&column[i], static_cast<__mmask8>(slotsBelow(i, column.size())), whole / divisors);
    }
    return faults == 0;
}

bool convertBatch(SlotBatch& batch, const LineLayout& layout, const EntrySpace& space, Extents& extents)
{
    Extents widened = extents;
    for (std::size_t mode = 0; mode < space.order; ++mode) {
        const auto seen = convertIndices(batch.indices[mode].data(), {space.indices[mode], space.size});
        if (!seen || !layout.allowed[mode].contains(seen->lowest) || !layout.allowed[mode].contains(seen->highest)) {
            return false;
        }
        widened[mode].include(*seen);
    }
    if (layout.has(LineLayout::Role::Value)) {
        for (std::size_t beyond = space.size; beyond % (2 * kValueSlots) != 0; ++beyond) {
            std::copy_n(batch.values.begin(), kValueSlotBytes, &batch.values[beyond * kValueSlotBytes]);
        }
        if (!convertValues(batch.values.data(), layout.dialect, {space.values, space.size})) {
            return false;
        }
    }
    extents = widened;
    return true;
}

} // namespace

std::size_t parseLineBatches(std::string_view& text, const LineLayout& layout, const EntrySpace& space,
                             Extents& extents)
{
    using enum LineLayout::Role;
    // Every processor with these two has the others too.
    if (!__builtin_cpu_supports("avx512vbmi2") || !__builtin_cpu_supports("avx512vpopcntdq") || layout.order() == 0 ||
        layout.order() > kIndexSlots || layout.has(Skipped) || layout.has(Imaginary)) {
        return 0;
    }
    const StepPlan plan(layout);
    SlotBatch batch;
    for (std::size_t count = 0;;) {
        std::string_view rest = text;
        const std::size_t lines =
            layout.has(Value) ? fillSlots<true>(rest, plan, batch) : fillSlots<false>(rest, plan, batch);
        if (lines == 0 || !convertBatch(batch, layout, space.part(count, count + lines), extents)) {
            return count;
        }
        count += lines;
        text = rest;
    }
}

} // namespace tenscope

#undef TENSCOPE_AVX512
// NOLINTEND(portability-simd-intrinsics)
#else
std::size_t tenscope::parseLineBatches(std::string_view& /*text*/, const LineLayout& /*layout*/,
                                       const EntrySpace& /*space*/, Extents& /*extents*/)
{
    return 0;
}
#endif
