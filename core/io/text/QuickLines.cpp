#include "core/io/text/QuickLines.h"

#include "core/platform/DigitScanner.h"

#include <charconv>
#include <cmath>
#include <limits>

namespace tenscope {
namespace {

using Run = DigitScanner::Run;

/// What a scan returns in place of the character after its field. It separates nothing, and ends no line.
constexpr char kGiveUp = 0;

/// Up to 15 digits and their power of ten are both exact doubles, so one division rounds correctly.
constexpr std::size_t kExactDigits = 15;
/// As many as 64 bits hold.
constexpr std::size_t kWordDigits = 19;

constexpr auto kPowersOfTen = [] {
    std::array<std::uint64_t, kWordDigits + 1> powers{1};
    for (std::size_t i = 1; i < powers.size(); ++i) {
        powers[i] = powers[i - 1] * 10;
    }
    return powers;
}();

bool separates(char next, char separator)
{
    return next == separator || (next == '\t' && separator == ' ');
}

double toDouble(std::uint64_t small)
{
    return static_cast<double>(static_cast<std::int64_t>(small));
}

/// `digits` times 10^`exponent`, or NaN to leave it to from_chars, which takes three times as long. In the x87's long
/// double both factors are exact, and rounding twice goes wrong only if the first lands midway between two doubles.
[[gnu::always_inline]] inline double scaledExactly(std::uint64_t digits, int exponent)
{
    static constexpr auto kScales = [] {
        std::array<long double, 28> powers{1};
        for (std::size_t i = 1; i < powers.size(); ++i) {
            powers[i] = powers[i - 1] * 10;
        }
        return powers;
    }();
    if (std::numeric_limits<long double>::digits != 64 || std::abs(exponent) >= std::ssize(kScales)) {
        return NAN;
    }
    const long double result = exponent < 0 ? digits / kScales[-exponent] : digits * kScales[exponent];
    std::uint64_t significand = 0;
    std::memcpy(&significand, &result, sizeof significand);
    return (significand & 0x7ffU) == 0x400U ? NAN : static_cast<double>(result);
}

[[gnu::always_inline]] inline Run skipBlanks(DigitScanner& scanner, Run run)
{
    while (run.length == 0 && (run.next() == ' ' || run.next() == '\t')) {
        run = scanner.take();
    }
    return run;
}

[[gnu::always_inline]] inline char scanValue(DigitScanner& scanner, char decimalMark, const char* end, double& value)
{
    Run whole = skipBlanks(scanner, scanner.take());
    const char* start = whole.begin;
    if (*start == '-') {
        whole = scanner.take();
    }
    const Run decimals = whole.next() == decimalMark ? scanner.take() : Run{whole.begin + whole.length, 0};
    if (whole.isShort() && decimals.length <= kExactDigits - whole.length && (decimals.next() | ' ') != 'e') {
        const std::uint64_t power = kPowersOfTen[decimals.length];
        const double magnitude = toDouble((whole.shortNumber() * power) + decimals.number()) / toDouble(power);
        value = *start == '-' ? -magnitude : magnitude;
        return decimals.next();
    }
    if (whole.isShort() && decimals.length <= kWordDigits - whole.length) {
        // The exponent is read with a copy, since from_chars may have to start again.
        DigitScanner ahead = scanner;
        Run last = decimals;
        int exponent = 0;
        if ((decimals.next() | ' ') == 'e') {
            const Run sign = ahead.take();
            last = sign.length == 0 && (sign.next() == '+' || sign.next() == '-') ? ahead.take() : sign;
            exponent = last.isShort() ? static_cast<int>(last.shortNumber()) : INT16_MAX;
            exponent = *sign.begin == '-' ? -exponent : exponent;
        }
        const double magnitude =
            scaledExactly((whole.shortNumber() * kPowersOfTen[decimals.length]) + decimals.number(),
                          exponent - static_cast<int>(decimals.length));
        if (!std::isnan(magnitude)) {
            scanner = ahead;
            value = *start == '-' ? -magnitude : magnitude;
            return last.next();
        }
    }
    const auto [stop, error] = std::from_chars(start, end, value);
    // The careful path tells whether a long integer was rounded.
    const bool longInteger = whole.length > kExactDigits && stop == whole.begin + whole.length;
    if (error != std::errc{} || decimalMark != '.' || longInteger) {
        return kGiveUp;
    }
    while (scanner.position() <= stop) {
        scanner.take();
    }
    return *stop;
}

/// An index as savetxt spells it, 3.000000000000000000e+00. `number` holds the digits before the point.
[[gnu::always_inline]] inline char scanWholeReal(DigitScanner& scanner, const char* start, std::uint64_t& number)
{
    const Run decimals = scanner.take();
    Run last = decimals;
    std::size_t shift = 0;
    if ((decimals.next() | ' ') == 'e') {
        last = scanner.take();
        last = last.length == 0 && last.next() == '+' ? scanner.take() : last;
        shift = last.isShort() ? last.shortNumber() : kExactDigits;
    }
    const std::string_view digits(decimals.begin, decimals.length);
    if (static_cast<std::size_t>(decimals.begin - start) + shift > kExactDigits ||
        digits.find_first_not_of('0', shift) != std::string_view::npos) {
        return kGiveUp;
    }
    for (std::size_t i = 0; i < shift; ++i) {
        number = (number * 10) + (i < digits.size() ? digits[i] - '0' : 0);
    }
    return last.next();
}

/// Whether only blanks stand between the last field, which `next` follows, and the end of the line.
[[gnu::always_inline]] inline bool scanLineEnd(DigitScanner& scanner, char next)
{
    while (next == ' ' || next == '\t' || next == '\r') {
        const Run run = scanner.take();
        next = run.length == 0 ? run.next() : kGiveUp;
    }
    return next == '\n';
}

} // namespace

QuickLines::QuickLines(const LineLayout& layout, const EntrySpace& space, Extents& extents)
    : m_layout(layout), m_space(space), m_extents(extents),
      m_plain(layout.dialect.separator == ' ' && layout.roles.size() == layout.order() + 1 &&
              layout.roles.back() == LineLayout::Role::Value),
      m_shortLines(layout, space, extents)
{
    for (std::size_t mode = 0; mode < layout.order(); ++mode) {
        m_modes[mode].column = space.indices[mode];
    }
}

std::size_t QuickLines::parse(std::string_view& text, std::size_t entry)
{
    const auto parseOthers = [&](std::size_t at, std::size_t most) {
        return m_plain ? parseLines<true>(text, at, most) : parseLines<false>(text, at, most);
    };
    if (!ShortLines::canParse(m_space.order) || m_space.imaginary != nullptr) {
        return parseOthers(entry, text.size());
    }
    const std::size_t first = entry;
    while (true) {
        const std::size_t shortOnes = m_shortLines.parse(text, entry);
        // Where few lines are short, trying each of them would cost more than it saves.
        m_turn = shortOnes >= 8 ? 1 : std::min<std::size_t>(2 * m_turn, 4096);
        const std::size_t others = parseOthers(entry + shortOnes, m_turn);
        entry += shortOnes + others;
        if (others < m_turn) {
            return entry - first;
        }
    }
}

[[gnu::noinline]] bool QuickLines::admit(Mode& mode, std::uint64_t number)
{
    const auto place = static_cast<std::size_t>(&mode - m_modes.data());
    if (!m_layout.allowed[place].contains(number) || number == kMaxModeSize) {
        return false;
    }
    Extent& seen = m_extents[place];
    seen.include({number, number});
    mode.lowestSeen = seen.lowest;
    mode.spanSeen = std::min(seen.highest, kMaxModeSize - 1) - seen.lowest;
    return true;
}

[[gnu::always_inline]] inline char QuickLines::scanIndex(DigitScanner& scanner, Mode& mode, std::size_t entry)
{
    Run run = scanner.take();
    std::uint64_t number = 0;
    if (run.isShort()) [[likely]] {
        number = run.shortNumber();
    } else {
        run = skipBlanks(scanner, run);
        if (run.length == 0 || run.length > kExactDigits) {
            return kGiveUp;
        }
        number = run.number();
    }
    char next = run.next();
    if (next == '.' && !m_layout.dialect.decimalComma) [[unlikely]] {
        next = scanWholeReal(scanner, run.begin, number);
    }
    if (number - mode.lowestSeen > mode.spanSeen && next != kGiveUp) [[unlikely]] {
        if (!admit(mode, number)) {
            return kGiveUp;
        }
    }
    mode.column[entry] = static_cast<Index>(number - 1);
    return next;
}

/// Most files are plain, and a loop that knows so has a third fewer instructions.
[[gnu::always_inline]] inline char QuickLines::scanPlainFields(DigitScanner& scanner, const char* end,
                                                               std::size_t entry)
{
    for (Mode& mode : std::span(m_modes).first(m_space.order)) {
        if (!separates(scanIndex(scanner, mode, entry), ' ')) [[unlikely]] {
            return kGiveUp;
        }
    }
    return scanValue(scanner, '.', end, m_space.values[entry]);
}

[[gnu::always_inline]] inline char QuickLines::scanAnyFields(DigitScanner& scanner, const char* end, std::size_t entry)
{
    const Dialect dialect = m_layout.dialect;
    Mode* mode = m_modes.data();
    char next = dialect.separator;
    for (const LineLayout::Role role : m_layout.roles) {
        if (!separates(next, dialect.separator)) {
            return kGiveUp;
        }
        double skipped = 0;
        double* column = role == LineLayout::Role::Imaginary ? m_space.imaginary : m_space.values;
        next = role == LineLayout::Role::Index ? scanIndex(scanner, *mode++, entry)
                                               : scanValue(scanner, dialect.decimalComma ? ',' : '.', end,
                                                           role == LineLayout::Role::Skipped ? skipped : column[entry]);
    }
    return next;
}

template <bool Plain>
std::size_t QuickLines::parseLines(std::string_view& text, std::size_t entry, std::size_t most)
{
    const std::size_t first = entry;
    const char* line = text.begin();
    for (; line != text.end() && entry - first < most; ++entry) {
        DigitScanner scanner(line);
        const char next =
            Plain ? scanPlainFields(scanner, text.end(), entry) : scanAnyFields(scanner, text.end(), entry);
        if (next != '\n' && !scanLineEnd(scanner, next)) [[unlikely]] {
            break;
        }
        line = scanner.position();
    }
    text = {line, text.end()};
    return entry - first;
}

} // namespace tenscope
