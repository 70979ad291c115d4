#include "core/io/text/ChunkParser.h"

#include "core/base/Text.h"
#include "core/io/text/LineBatches.h"
#include "core/io/text/QuickLines.h"
#include "core/tensor/Numbering.h"

#include <fmt/format.h>

// Each line is first tried on a fast path that knows only the usual spellings and has no error handling. A line that
// it gives up on is parsed again by the careful path, which knows all spellings and explains what is wrong.
namespace tenscope {
namespace {

using Role = LineLayout::Role;

class ChunkParser {
public:
    ChunkParser(const LineLayout& layout, const EntrySpace& space)
        : m_layout(layout), m_space(space), m_separator(layout.dialect.separator)
    {
    }

    ParsedChunk run(const TextChunk& chunk)
    {
        try {
            parseLines(chunk.text, chunk.firstLine);
        } catch (const InputError&) {
            m_result.failure = std::current_exception();
        }

        return std::move(m_result);
    }

private:
    void parseLines(std::string_view text, std::uint64_t line)
    {
        LineMap& lines = m_result.lines;
        lines.append(line, parseLineBatches(text, m_layout, m_space, m_result.extents));
        line += lines.entries();
        QuickLines quickLines(m_layout, m_space, m_result.extents);
        while (!text.empty()) {
            const std::size_t quick = quickLines.parse(text, lines.entries());
            lines.append(line, quick);
            line += quick;
            if (!text.empty()) {
                const std::size_t length = text.find('\n');
                lines.append(line, parseCarefully(text.substr(0, length), line, lines.entries()) ? 1 : 0);
                text.remove_prefix(length + 1);
                ++line;
            }
        }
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
            } else if (m_layout.roles[i] != Role::Skipped) {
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
        refuseGroupedThousands(field, m_layout.dialect, line);
        const auto number = parseWholeField(field, m_layout.dialect);
        if (!number) {
            const bool mayBeGrid = m_layout.mayBeGrid && parseField(field, m_layout.dialect);
            throw InputError(
                line,
                field.empty()
                    ? fmt::format("the index of {} is missing", modeLabel(mode))
                    : fmt::format("{} is no index for {}; expected a whole number, not negative{}", inQuotes(field),
                                  modeLabel(mode),
                                  mayBeGrid ? kGridHint : (m_layout.maySkip ? "; --skip leaves a column out" : "")));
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

    double valueIn(std::string_view field, std::uint64_t line)
    {
        const double value = requireValue(field, m_layout.dialect, line);
        const std::string_view digits = field.substr(std::min(field.find_first_not_of("+-0"), field.size()));
        if (m_result.lineOfRounding == 0 && std::abs(value) >= kMaxExactInteger && isDigits(digits) &&
            fmt::format("{:.0f}", std::abs(value)) != digits) {
            m_result.lineOfRounding = line;
        }
        return value;
    }

    const LineLayout& m_layout;
    EntrySpace m_space;
    char m_separator;
    ParsedChunk m_result;
    std::vector<std::string_view> m_fields;
};

} // namespace

ParsedChunk parseChunk(const TextChunk& chunk, const LineLayout& layout, const EntrySpace& space)
{
    return ChunkParser(layout, space).run(chunk);
}

} // namespace tenscope
