#include "core/io/text/Fields.h"

#include "core/base/Limits.h"
#include "core/base/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <bitset>
#include <charconv>

namespace tenscope {
namespace {

/// Files that were joined with cat have a byte-order mark wherever one of them began.
std::string_view contentOf(std::string_view line)
{
    if (line.starts_with(kByteOrderMark)) {
        line.remove_prefix(kByteOrderMark.size());
    }
    return trimmed(line);
}

/// A spreadsheet's error values, such as #N/A and #REF!, begin like comments but stand for missing data.
bool startsComment(std::string_view text)
{
    static constexpr auto kErrorValues = std::to_array<std::string_view>(
        {"#N/A", "#REF!", "#VALUE!", "#NUM!", "#NAME?", "#DIV/0!", "#NULL!", "#SPILL!", "#CALC!", "#ERROR!"});
    return text.starts_with("//") ||
           (text.starts_with('#') &&
            std::ranges::none_of(kErrorValues, [&](std::string_view error) { return text.starts_with(error); }));
}

bool isBlank(char letter)
{
    return letter == ' ' || letter == '\t';
}

/// Where the field at the start of `text` ends.
std::size_t fieldLength(std::string_view text, char separator)
{
    bool quoted = false;
    const auto* end = std::ranges::find_if(text, [&](char letter) {
        quoted ^= letter == '"';
        return !quoted && (separator == ' ' ? isBlank(letter) : letter == separator);
    });
    return static_cast<std::size_t>(end - text.begin());
}

std::string_view unquoted(std::string_view field)
{
    return field.size() >= 2 && field.front() == '"' && field.back() == '"' ? trimmed(field.substr(1, field.size() - 2))
                                                                            : field;
}

std::string_view beforeComment(std::string_view line)
{
    return line.substr(0, std::min(line.find('#'), line.find("//")));
}

} // namespace

char guessSeparator(std::string_view line)
{
    line = trimmed(beforeComment(contentOf(line)));
    if (fieldLength(line, ';') < line.size()) {
        return ';';
    }
    // In "1 2 3,5" the blanks separate, and the comma is part of a number.
    const std::size_t comma = fieldLength(line, ',');
    const std::string_view first = trimmed(line.substr(0, comma));
    return comma < line.size() && fieldLength(first, ' ') == first.size() ? ',' : ' ';
}

void splitFields(std::string_view line, std::uint64_t number, char separator, std::vector<std::string_view>& fields)
{
    fields.clear();
    line = line.substr(0, line.find_last_not_of(" \t\r") + 1);
    if (line.find('\r') != std::string_view::npos) {
        throw InputError(number, "a carriage return without a line feed; save the file with LF or CRLF line endings");
    }
    line = contentOf(line);
    if (line.starts_with('%')) {
        return;
    }
    while (!line.empty() && !startsComment(line)) {
        const std::size_t length = fieldLength(line, separator);
        const std::string_view field = line.substr(0, length);
        const std::size_t comment = separator == ' ' ? std::string_view::npos : field.find(" #");
        fields.push_back(unquoted(trimmed(field.substr(0, comment))));
        if (comment != std::string_view::npos) {
            break;
        }
        line.remove_prefix(std::min(length + 1, line.size()));
        // A tab that separates is no padding.
        line = separator == '\t' ? line : trimmed(line);
    }
    while (!fields.empty() && fields.back().empty()) {
        fields.pop_back();
    }
}

std::optional<double> parseField(std::string_view field, const Dialect& dialect)
{
    if (!dialect.decimalPoint && field.find('.') != std::string_view::npos) {
        return std::nullopt;
    }
    if (const auto value = parseReal(field)) {
        return value;
    }
    std::string respelled = lowercased(field);
    std::ranges::replace(respelled, 'd', 'e');
    if (dialect.decimalComma) {
        std::ranges::replace(respelled, ',', '.');
    }
    return parseReal(respelled);
}

std::optional<std::uint64_t> parseWholeField(std::string_view field, const Dialect& dialect)
{
    const auto value = parseField(field, dialect);
    if (value && *value >= 0 && *value < 0x1p64 && static_cast<double>(static_cast<std::uint64_t>(*value)) == *value) {
        return static_cast<std::uint64_t>(*value);
    }
    return std::nullopt;
}

bool mayGroupThousands(std::string_view field)
{
    field.remove_prefix(field.starts_with('-') ? 1 : 0);
    const std::size_t point = field.find('.');
    return point >= 1 && point <= 3 && field.size() == point + 4 && !field.starts_with('0') &&
           isDigits(field.substr(point + 1));
}

bool hasDecimalPoint(std::string_view field)
{
    return field.find('.') != std::string_view::npos && !mayGroupThousands(field);
}

void refuseGroupedThousands(std::string_view field, const Dialect& dialect, std::uint64_t line)
{
    if (dialect.decimalPoint && dialect.decimalComma && mayGroupThousands(field)) {
        throw InputError(line, fmt::format("the point in {} could mark decimals or thousands", inQuotes(field)));
    }
}

double requireValue(std::string_view field, const Dialect& dialect, std::uint64_t line)
{
    refuseGroupedThousands(field, dialect, line);
    if (const auto value = parseField(field, dialect)) {
        return *value;
    }
    const std::string lower = lowercased(field);
    double ignored = 0;
    std::string_view cause = "is not a number";
    if (lower.empty() || lower == "na" || lower == "n/a" || lower == "#n/a" || lower == "null" || lower == "none") {
        cause = "marks a missing value; remove the line, or write nan";
    } else if (std::from_chars(field.begin(), field.end(), ignored).ec == std::errc::result_out_of_range) {
        cause = "is beyond the range of a double";
    } else if (!dialect.decimalPoint && field.find('.') != std::string_view::npos) {
        cause = "has a point, in a file with decimal commas";
    } else if (parseField(field, {.decimalComma = true})) {
        cause = "has a comma, which could mark decimals or thousands; write it with a decimal point";
    }
    throw InputError(line, fmt::format("the value {} {}", inQuotes(field), cause));
}

std::vector<std::uint64_t> Row::wholeNumbers() const
{
    std::vector<std::uint64_t> numbers;
    for (const std::string_view field : fields) {
        const auto number = parseWhole(field);
        if (!number) {
            return {};
        }
        numbers.push_back(*number);
    }
    return numbers;
}

Dialect dialectOf(std::span<const Row> rows)
{
    Dialect dialect{.separator = rows.empty() ? ' ' : rows[0].separator};
    if (dialect.separator == ';') {
        // Per column: whether it has a comma, a sure decimal point, a point that could group, and none of these.
        std::vector<std::bitset<4>> seen;
        for (const Row& row : rows) {
            seen.resize(std::max(seen.size(), row.fields.size()));
            for (std::size_t i = 0; const std::string_view field : row.fields) {
                const std::array marks{field.find(',') != std::string_view::npos, hasDecimalPoint(field),
                                       mayGroupThousands(field)};
                seen[i++].set(std::ranges::find(marks, true) - marks.begin());
            }
        }
        const auto any = [&](std::size_t mark) {
            return std::ranges::any_of(seen, [=](const auto& marks) { return marks[mark]; });
        };
        // Beside decimal commas, a point groups thousands: 1.500 must not pass for one and a half. Nor may it beside
        // bare numbers in its column, where a writer of three decimals would have given each a point.
        const bool mixed = std::ranges::any_of(seen, [](const auto& marks) { return marks[2] && marks[3]; });
        dialect.decimalPoint = !any(0);
        dialect.decimalComma = any(0) || (!any(1) && (mixed || !any(2)));
    }
    return dialect;
}

std::vector<Row> peekRows(LineReader& reader, std::size_t count)
{
    std::vector<Row> rows;
    std::size_t bytes = 0;
    for (std::size_t ahead = 0; rows.size() < count && (rows.size() < 3 || bytes < kMaxLineBytes); ++ahead) {
        Row row{reader.peek(ahead), ' ', {}};
        if (row.line == nullptr) {
            break;
        }
        row.separator = guessSeparator(row.line->text);
        splitFields(row.line->text, row.line->number, row.separator, row.fields);
        if (!row.fields.empty()) {
            bytes += row.line->text.size();
            rows.push_back(std::move(row));
        }
    }
    return rows;
}

} // namespace tenscope
