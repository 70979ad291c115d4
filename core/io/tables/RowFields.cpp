#include "core/io/tables/RowFields.h"

#include "core/io/text/Fields.h"
#include "core/tensor/Calendar.h"

#include <algorithm>

namespace tenscope {
namespace {

/// 1,100,000 or 1 200, which must not pass for words.
bool groupsThousands(std::string_view field)
{
    const auto groups = splitOutsideQuotes(field, ",.' \xc2\xa0");
    return groups.size() > 1 && groups[0].size() <= 3 && std::ranges::all_of(groups, isDigits) &&
           std::all_of(groups.begin() + 1, groups.end(), [](std::string_view group) { return group.size() == 3; });
}

} // namespace

void splitRow(std::string_view line, char separator, RowFields& fields)
{
    const auto pads = [separator](char letter) {
        return letter == ' ' || letter == '\r' || (letter == '\t' && separator != '\t');
    };
    const auto parts = [&](char letter) { return separator == ' ' ? pads(letter) : letter == separator; };
    fields.clear();
    if (const std::string_view bare = separator == '|' ? trimmed(line) : "";
        bare.starts_with("| ") && bare.ends_with(" |")) {
        line = bare.substr(1);
    }
    for (const char* at = line.begin(); at != line.end();) {
        const char* begin = std::find_if_not(at, line.end(), pads);
        const char* end = begin;
        // A quote counts only at the start of a field, so that 5" can be a word.
        for (bool isQuoted = false; end != line.end() && *begin == '"' && (isQuoted || *end == '"'); ++end) {
            isQuoted = isQuoted != (*end == '"');
        }
        end = std::find_if(end, line.end(), parts);
        at = end == line.end() ? end : end + 1;
        while (end != begin && pads(end[-1])) {
            --end;
        }
        const bool hasQuotes = end - begin >= 2 && *begin == '"' && end[-1] == '"';
        fields.push_back(hasQuotes ? trimmed({begin + 1, end - 1}) : std::string_view(begin, end));
    }
    while (!fields.empty() && fields.back().empty()) {
        fields.pop_back();
    }
}

std::string withSingleQuotes(std::string_view field)
{
    std::string word(field);
    for (std::size_t at = word.find("\"\""); at != std::string::npos; at = word.find("\"\"", at + 1)) {
        word.erase(at, 1);
    }
    return word;
}

bool isDate(std::string_view field, bool allowsShortYears)
{
    using enum DateOrder;
    return parseDate(field, YearFirst) || parseDate(field, DayFirst, allowsShortYears) ||
           parseDate(field, MonthFirst, allowsShortYears);
}

bool isFigure(std::string_view field)
{
    return field.find_first_of("0123456789") != std::string_view::npos &&
           (parseField(field, {.decimalComma = true}) || groupsThousands(field));
}

std::optional<Money> Money::in(std::string_view field)
{
    for (const std::string_view sign : {"$", "€", "£", "¥", "₹"}) {
        const bool isNegated = field.starts_with('-') && field.substr(1).starts_with(sign);
        std::string_view figure = field.substr(isNegated ? 1 : 0);
        if (figure.starts_with(sign)) {
            figure.remove_prefix(sign.size());
        } else if (figure.ends_with(sign)) {
            figure.remove_suffix(sign.size());
        } else {
            continue;
        }
        constexpr std::string_view kFixedBlank = "\u00a0";
        figure = trimmed(figure.substr(0, figure.size() - (figure.ends_with(kFixedBlank) ? kFixedBlank.size() : 0)));
        const bool isGrouped = groupsThousands(figure.substr(0, figure.find_last_of(".,")));
        return isFigure(figure) || isGrouped ? std::optional(Money{sign, figure, isNegated}) : std::nullopt;
    }
    return std::nullopt;
}

bool isGap(std::string_view field)
{
    static constexpr auto kGaps =
        std::to_array<std::string_view>({"", "na", "n/a", "#n/a", "nan", "inf", "-inf", "null", "none"});
    return std::ranges::count(kGaps, lowercased(field)) > 0;
}

bool isFrameLine(std::string_view line, char separator)
{
    if (separator != '|') {
        return false;
    }
    line = trimmed(line);
    return (line.find_first_not_of("+-|: ") == std::string_view::npos && line.find("---") != std::string_view::npos) ||
           (line.find('|') == std::string_view::npos &&
            (line.ends_with(" rows)") || line.find(" rows in set") != std::string_view::npos));
}

bool startsWithTag(const RowFields& fields)
{
    return fields.size() > 1 && fields[0].size() > 1 && fields[0][1] != ' ' && !isFigure(fields[0].substr(1));
}

} // namespace tenscope
