#include "core/io/text/ShortLines.h"

#include "core/platform/DigitScanner.h"

#ifdef __x86_64__
#include <immintrin.h>
#endif

namespace tenscope {
namespace {

/// A line becomes eight numbers of up to eight digits: its indices, and in the last two its value's digits.
constexpr std::size_t kLanes = 8;
constexpr std::size_t kLaneDigits = 8;
constexpr std::size_t kLineBytes = 32;
static_assert(kLineBytes <= DigitScanner::kOverread);

/// Takes the digits at the front of `rest`, and notes their places in the line.
std::size_t takeDigits(std::string_view line, std::string_view& rest, std::vector<std::uint8_t>& places)
{
    const std::size_t count = rest.find_first_not_of("0123456789");
    for (std::size_t i = 0; i < count; ++i) {
        places.push_back(static_cast<std::uint8_t>(line.size() - rest.size() + i));
    }
    rest.remove_prefix(count);
    return count;
}

/// Likewise a value's. Returns what they are to be divided by: a power of ten, with the value's sign.
double takeValue(std::string_view line, std::string_view& rest, char decimalMark, std::vector<std::uint8_t>& places)
{
    double divisor = rest.starts_with('-') ? -1 : 1;
    rest.remove_prefix(rest.starts_with('-') ? 1 : 0);
    takeDigits(line, rest, places);
    if (rest.starts_with(decimalMark)) {
        rest.remove_prefix(1);
        for (std::size_t decimals = takeDigits(line, rest, places); decimals > 0; --decimals) {
            divisor *= 10;
        }
    }
    return divisor;
}

/// Takes blanks, and among them the separator. Returns whether that was there.
bool takeGap(std::string_view& rest, char separator)
{
    const std::size_t blanks = rest.find_first_not_of(" \t");
    rest.remove_prefix(blanks);
    if (!rest.starts_with(separator)) {
        return separator == ' ' && blanks > 0;
    }
    rest.remove_prefix(rest.find_first_not_of(" \t", 1));
    return true;
}

} // namespace

struct ShortLines::Pattern {
    /// The line that it was learned from. Others must equal it wherever it has no digit.
    std::array<char, kLineBytes> text;
    /// Where each digit of each lane comes from: from the line's first half, or from its second. 0x80 gives a zero.
    std::array<std::array<std::uint8_t, kLanes * kLaneDigits>, 2> sources;
    /// A power of ten, with the value's sign.
    double divisor;
};

ShortLines::ShortLines(const LineLayout& layout, const EntrySpace& space, Extents& extents)
    : m_layout(layout), m_space(space), m_extents(extents)
{
}

ShortLines::~ShortLines() = default;

bool ShortLines::learn(std::string_view line, Pattern& pattern) const
{
    line.copy(pattern.text.data(), kLineBytes);
    pattern.sources[0].fill(0x80);
    pattern.sources[1].fill(0x80);
    std::string_view rest = line;
    std::vector<std::uint8_t> places;
    places.reserve(kLineBytes);
    // Packing works on the halves of a vector, which swaps lanes 2 and 3 with 4 and 5. Placing swaps them back.
    const auto placeBefore = [&](std::size_t laneEnd) {
        constexpr std::array<std::size_t, kLanes> kSlotOfLane{0, 1, 4, 5, 2, 3, 6, 7};
        for (std::size_t digit = (laneEnd * kLaneDigits) - places.size(); const std::uint8_t place : places) {
            pattern.sources[place / 16][(kSlotOfLane[digit / kLaneDigits] * kLaneDigits) + (digit % kLaneDigits)] =
                place % 16;
            ++digit;
        }
    };
    pattern.divisor = 1;
    std::size_t mode = 0;
    for (const LineLayout::Role& role : m_layout.roles) {
        const bool isFirst = &role == m_layout.roles.data();
        if (!takeGap(rest, isFirst ? ' ' : m_layout.dialect.separator) && !isFirst) {
            return false;
        }
        const bool isValue = role == LineLayout::Role::Value;
        if (isValue) {
            pattern.divisor = takeValue(line, rest, m_layout.dialect.decimalComma ? ',' : '.', places);
        } else {
            takeDigits(line, rest, places);
        }
        // Up to 15 digits and their power of ten are both exact doubles, so one division rounds correctly.
        if (places.empty() || places.size() > (isValue ? 15 : kLaneDigits)) {
            return false;
        }
        if (role != LineLayout::Role::Skipped) {
            placeBefore(isValue ? kLanes : ++mode);
        }
        places.clear();
    }
    return rest.find_first_not_of(" \t\r\n") == std::string_view::npos;
}

#ifdef __x86_64__
// NOLINTBEGIN(portability-simd-intrinsics): byte shuffles and masks have no standard form.
namespace {

[[gnu::target("avx2")]] __m256i load32(const void* bytes)
{
    return _mm256_loadu_si256(static_cast<const __m256i*>(bytes));
}

[[gnu::target("avx2")]] std::uint32_t topBits(__m256i bytes)
{
    return static_cast<std::uint32_t>(_mm256_movemask_epi8(bytes));
}

/// Gathers the digits of four lanes from both halves of a line, and joins them into groups of four.
[[gnu::target("avx2")]] __m256i groupsOfFour(__m256i digits, const std::uint8_t* first, const std::uint8_t* second)
{
    const __m256i gathered =
        _mm256_or_si256(_mm256_shuffle_epi8(_mm256_permute4x64_epi64(digits, 0x44), load32(first)),
                        _mm256_shuffle_epi8(_mm256_permute4x64_epi64(digits, 0xee), load32(second)));
    return _mm256_madd_epi16(_mm256_maddubs_epi16(gathered, _mm256_set1_epi16(0x010a)), _mm256_set1_epi32(0x00010064));
}

} // namespace

bool ShortLines::canParse(std::size_t order)
{
    return order + 2 <= kLanes && __builtin_cpu_supports("avx2");
}

// Learning stands outside the loop over the lines, which then has no call, and keeps its constants in registers.
std::size_t ShortLines::parse(std::string_view& text, std::size_t entry)
{
    for (std::size_t count = 0;;) {
        Unknown unknown;
        count += parseKnown(text, entry + count, unknown);
        Pattern learned{};
        if (unknown.key == 0 || m_patterns.size() == kSlots / 2 ||
            !learn(text.substr(0, text.find('\n') + 1), learned)) {
            return count;
        }
        m_keys[unknown.slot] = unknown.key;
        m_places[unknown.slot] = static_cast<std::uint8_t>(m_patterns.size());
        m_patterns.push_back(learned);
    }
}

[[gnu::target("avx2")]] std::size_t ShortLines::parseKnown(std::string_view& text, std::size_t entry, Unknown& unknown)
{
    using Lanes = std::array<std::int32_t, kLanes>;
    constexpr std::int32_t kLargest = 99'999'999;
    const std::size_t order = m_space.order;
    double* const values = m_layout.has(LineLayout::Role::Value) ? m_space.values : nullptr;
    // Two indices without a value need only half of the lanes.
    const bool isEdge = order <= 2 && values == nullptr;
    Lanes least{};
    Lanes most{};
    most.fill(kLargest);
    for (std::size_t mode = 0; mode < order; ++mode) {
        least[mode] = static_cast<std::int32_t>(m_layout.allowed[mode].lowest);
        most[mode] = static_cast<std::int32_t>(std::min<std::uint64_t>(m_layout.allowed[mode].highest, kLargest));
    }
    const __m256i leastAllowed = load32(least.data());
    const __m256i mostAllowed = load32(most.data());
    __m256i lowest = mostAllowed;
    __m256i highest = leastAllowed;

    const std::size_t first = entry;
    const std::array<Index*, kMaxOrder> columns = m_space.indices;
    const char* line = text.begin();
    const char* const end = text.end();
    const Pattern* const patterns = m_patterns.data();
    std::uint32_t newlines = 0;
    for (Lanes numbers; line != end; ++entry) {
        const __m256i bytes = load32(line);
        // Each line waits until the end of the one before is found. For short lines, the last search has found that.
        if (newlines == 0) {
            newlines = topBits(_mm256_cmpeq_epi8(bytes, _mm256_set1_epi8('\n')));
            if (newlines == 0) {
                break;
            }
        }
        const std::size_t length = std::countr_zero(newlines) + 1;
        const __m256i digits = _mm256_xor_si256(bytes, _mm256_set1_epi8('0'));
        const std::uint32_t key =
            topBits(_mm256_adds_epu8(digits, _mm256_set1_epi8(128 - 10))) & (newlines ^ (newlines - 1));

        std::size_t slot = (key * 0x9e3779b1U) >> 23U;
        while (m_keys[slot] != 0 &&
               (m_keys[slot] != key ||
                (topBits(_mm256_cmpeq_epi8(bytes, load32(patterns[m_places[slot]].text.data()))) & key) != key)) {
            slot = (slot + 1) % kSlots;
        }
        if (m_keys[slot] == 0) [[unlikely]] {
            unknown = {key, slot};
            break;
        }
        const Pattern& pattern = patterns[m_places[slot]];
        const auto& [fromFirst, fromSecond] = pattern.sources;
        const __m256i groups = _mm256_packus_epi32(
            groupsOfFour(digits, fromFirst.data(), fromSecond.data()),
            isEdge ? __m256i{} : groupsOfFour(digits, fromFirst.data() + 32, fromSecond.data() + 32));
        const __m256i lanes = _mm256_madd_epi16(groups, _mm256_set1_epi32(0x00012710));
        if (topBits(_mm256_or_si256(_mm256_cmpgt_epi32(leastAllowed, lanes), _mm256_cmpgt_epi32(lanes, mostAllowed))) !=
            0) {
            break;
        }
        lowest = _mm256_min_epi32(lowest, lanes);
        highest = _mm256_max_epi32(highest, lanes);
        std::memcpy(numbers.data(), &lanes, sizeof lanes);
        for (std::size_t mode = 0; mode < order; ++mode) {
            columns[mode][entry] = static_cast<Index>(numbers[mode] - 1);
        }
        if (values != nullptr) {
            values[entry] =
                static_cast<double>((numbers[kLanes - 2] * std::int64_t{kLargest + 1}) + numbers[kLanes - 1]) /
                pattern.divisor;
        }
        line += length;
        newlines = static_cast<std::uint32_t>(std::uint64_t{newlines} >> length);
    }

    std::memcpy(least.data(), &lowest, sizeof lowest);
    std::memcpy(most.data(), &highest, sizeof highest);
    for (std::size_t mode = 0; entry > first && mode < order; ++mode) {
        m_extents[mode].include({static_cast<std::uint64_t>(least[mode]), static_cast<std::uint64_t>(most[mode])});
    }
    text = {line, text.end()};
    return entry - first;
}
// NOLINTEND(portability-simd-intrinsics)
#else
bool ShortLines::canParse(std::size_t /*order*/)
{
    return false;
}

std::size_t ShortLines::parse(std::string_view& /*text*/, std::size_t /*entry*/)
{
    return 0;
}
#endif

} // namespace tenscope
