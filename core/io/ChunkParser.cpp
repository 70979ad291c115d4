#include "core/io/ChunkParser.h"

#include "core/base/Text.h"
#include "core/tensor/Numbering.h"

#include <fmt/core.h>

#include <charconv>

// Each line is first tried on a fast path that knows only the usual spellings and has no error handling. A line that
// it gives up on is parsed again by the careful path, which knows all spellings and explains what is wrong.
namespace tenscope {
namespace {

using Role = LineLayout::Role;

constexpr std::array<double, 16> kPowersOfTen{1,   1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                              1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};

const char* scanDigits(const char* at, std::uint64_t& number)
{
    for (std::uint64_t digit = 0; (digit = static_cast<unsigned char>(*at) - std::uint64_t{'0'}) < 10; ++at) {
        number = (number * 10) + digit;
    }
    return at;
}

const char* skipBlanks(const char* at)
{
    while (*at == ' ' || *at == '\t') {
        ++at;
    }
    return at;
}

class ChunkParser {
public:
    ChunkParser(const TextChunk& chunk, const LineLayout& layout, const EntrySpace& space)
        : m_chunk(chunk), m_layout(layout), m_space(space), m_separator(layout.dialect.separator),
          m_decimalMark(layout.dialect.decimalPoint ? '.' : ',')
    {
    }

    ParsedChunk run()
    {
        const char* at = m_chunk.text.begin();
        std::uint64_t line = m_chunk.firstLine;
        std::size_t count = 0;
        while (at != m_chunk.text.end()) {
            const std::size_t before = count;
            while (at != m_chunk.text.end() && parseQuickly(at, count)) {
                ++count;
            }
            m_result.lines.append(line, count - before);
            line += count - before;
            if (at != m_chunk.text.end()) {
                const std::string_view rest(at, m_chunk.text.end());
                const std::size_t length = rest.find('\n');
                if (parseCarefully(rest.substr(0, length), line, count)) {
                    m_result.lines.append(line, 1);
                    ++count;
                }
                at += length + 1;
                ++line;
            }
        }
        if (!m_layout.has(Role::Value)) {
            std::fill_n(m_space.values, count, 1.0);
        }
        return std::move(m_result);
    }

private:
    /// On success, moves `start` to the next line.
    bool parseQuickly(const char*& start, std::size_t entry)
    {
        const char* at = skipBlanks(start);
        std::size_t mode = 0;
        for (auto role = m_layout.roles.begin();;) {
            if (*role == Role::Index) {
                at = scanIndex(at, mode++, entry);
            } else {
                double rowNumber = 0;
                at = scanValue(at, *role == Role::RowNumber ? rowNumber : valueSlot(*role, entry));
            }
            if (at == nullptr) {
                return false;
            }
            if (++role == m_layout.roles.end()) {
                break;
            }
            if (*at != m_separator && (*at != '\t' || m_separator != ' ')) {
                return false;
            }
            at = skipBlanks(at + 1);
        }
        if (*at != '\n') {
            at = skipBlanks(at);
            at += *at == '\r' ? 1 : 0;
            if (*at != '\n') {
                return false;
            }
        }
        start = at + 1;
        return true;
    }

    const char* scanIndex(const char* start, std::size_t mode, std::size_t entry)
    {
        std::uint64_t number = 0;
        const char* end = scanDigits(start, number);
        if (end == start || end - start > 10) {
            return nullptr;
        }
        // Only an index beyond those seen so far needs to be checked, and that is rare.
        if (!m_result.extents[mode].contains(number)) {
            if (!m_layout.allowed[mode].contains(number) || number == kMaxModeSize) {
                return nullptr;
            }
            m_result.extents[mode].include({number, number});
        }
        m_space.indices[mode][entry] = static_cast<Index>(number - 1);
        return end;
    }

    const char* scanValue(const char* start, double& value) const
    {
        const bool negative = *start == '-';
        const char* first = start + (negative ? 1 : 0);
        std::uint64_t mantissa = 0;
        const char* mark = scanDigits(first, mantissa);
        const char* end = *mark == m_decimalMark ? scanDigits(mark + 1, mantissa) : mark;
        const auto decimals = static_cast<std::size_t>(end == mark ? 0 : end - mark - 1);
        // Up to 15 digits and their power of ten are both exact doubles, so one division rounds correctly.
        if (mark != first && static_cast<std::size_t>(mark - first) + decimals <= 15 && *end != 'e' && *end != 'E') {
            value = static_cast<double>(static_cast<std::int64_t>(mantissa)) / kPowersOfTen[decimals];
            value = negative ? -value : value;
            return end;
        }
        const auto [stop, error] = std::from_chars(start, m_chunk.text.end(), value);
        return error == std::errc{} && m_decimalMark == '.' ? stop : nullptr;
    }

    double& valueSlot(Role role, std::size_t entry) const
    {
        return (role == Role::Value ? m_space.values : m_space.imaginary)[entry];
    }

    /// Returns whether the line is an entry.
    bool parseCarefully(std::string_view text, std::uint64_t line, std::size_t entry)
    {
        splitFields(text, line, m_separator, m_fields);
        if (m_fields.empty()) {
            return false;
        }
        if (m_fields.size() != m_layout.roles.size()) {
            throw InputError(line, wrongWidth(text));
        }
        std::size_t mode = 0;
        for (std::size_t i = 0; i < m_fields.size(); ++i) {
            if (m_layout.roles[i] == Role::Index) {
                m_space.indices[mode][entry] = static_cast<Index>(indexIn(m_fields[i], mode, line) - 1);
                ++mode;
            } else if (m_layout.roles[i] != Role::RowNumber) {
                valueSlot(m_layout.roles[i], entry) = valueIn(m_fields[i], line);
            }
        }
        return true;
    }

    std::string wrongWidth(std::string_view text) const
    {
        if (guessSeparator(text) != m_separator && words(text).size() + split(text, ",;").size() > 2) {
            return fmt::format("{} has another separator than the lines above it", inQuotes(trimmed(text)));
        }
        std::string expected = m_layout.order() > 0 ? counted(m_layout.order(), "index", "indices") : "";
        if (m_layout.has(Role::Value)) {
            expected += expected.empty() ? "" : " and ";
            expected += m_layout.has(Role::Imaginary) ? "a real and an imaginary part" : "a value";
        }
        return fmt::format("expected {} ({}) but found {}{}: {}", counted(m_layout.roles.size(), "field", "fields"),
                           expected, m_fields.size(),
                           m_fields.size() < m_layout.roles.size() ? ", so one is missing" : "",
                           inQuotes(trimmed(text)));
    }

    std::uint64_t indexIn(std::string_view field, std::size_t mode, std::uint64_t line)
    {
        const auto number = parseWholeField(field, m_layout.dialect);
        if (!number) {
            throw InputError(line, field.empty()
                                       ? fmt::format("the index of {} is missing", modeLabel(mode))
                                       : fmt::format("{} is no index for {}; expected a whole number, not negative",
                                                     inQuotes(field), modeLabel(mode)));
        }
        const Extent& allowed = m_layout.allowed[mode];
        if (!allowed.contains(*number)) {
            throw InputError(line,
                             *number > kMaxModeSize
                                 ? fmt::format("index {} is beyond the limit of {}", inQuotes(field), kMaxModeSize)
                                 : fmt::format("index {} lies outside {}, which runs from {} to {}{}", *number,
                                               modeLabel(mode), allowed.lowest, allowed.highest,
                                               *number == 0 ? "; if the file counts from 0, use --base 0" : ""));
        }
        if (*number == kMaxModeSize && m_result.lineOfLimit == 0) {
            m_result.lineOfLimit = line;
        }
        m_result.extents[mode].include({*number, *number});
        return *number;
    }

    double valueIn(std::string_view field, std::uint64_t line) const
    {
        if (const auto value = parseField(field, m_layout.dialect)) {
            return *value;
        }
        const std::string lower = lowercased(field);
        double ignored = 0;
        std::string_view cause = "is not a number";
        if (lower.empty() || lower == "na" || lower == "n/a" || lower == "#n/a" || lower == "null" || lower == "none") {
            cause = "marks a missing value; remove the line, or write nan";
        } else if (std::from_chars(field.begin(), field.end(), ignored).ec == std::errc::result_out_of_range) {
            cause = "is beyond the range of a double";
        } else if (!m_layout.dialect.decimalPoint && field.find('.') != std::string_view::npos) {
            cause = "has a point, in a file with decimal commas";
        } else if (parseField(field, {.decimalComma = true})) {
            cause = "has a comma, which could mark decimals or thousands; write it with a decimal point";
        }
        throw InputError(line, fmt::format("the value {} {}", inQuotes(field), cause));
    }

    const TextChunk& m_chunk;
    const LineLayout& m_layout;
    EntrySpace m_space;
    char m_separator;
    char m_decimalMark;
    ParsedChunk m_result;
    std::vector<std::string_view> m_fields;
};

} // namespace

ParsedChunk parseChunk(const TextChunk& chunk, const LineLayout& layout, const EntrySpace& space)
{
    return ChunkParser(chunk, layout, space).run();
}

} // namespace tenscope
