#include "core/io/tables/TableSample.h"

#include "core/tensor/Calendar.h"

#include <algorithm>

namespace tenscope {

char separatorOf(const TextSample& sample)
{
    RowFields fields;
    for (const char separator : {'\t', ';', ',', '|'}) {
        const auto isParted = [&](std::string_view row) {
            splitRow(row, separator, fields);
            return fields.size() > 1 || isFrameLine(row, separator);
        };
        if (2 * std::ranges::count_if(sample.rows, isParted) > std::ssize(sample.rows)) {
            return separator;
        }
    }
    return ' ';
}

std::vector<SampleRow> rowsOf(const TextSample& sample, char separator)
{
    constexpr std::size_t kMostRows = 2000;
    std::vector<SampleRow> rows;
    RowFields first;
    splitRow(sample.rows.empty() ? "" : sample.rows[0], separator, first);
    std::string_view rest = sample.text;
    for (std::uint64_t number = 1; !rest.empty() && rows.size() < kMostRows; ++number) {
        SampleRow row{number, takeLine(rest)};
        splitRow(row.text, separator, row.fields);
        const bool mayBeRow = row.fields.size() == first.size() && startsWithTag(row.fields) &&
                              (std::ranges::any_of(row.fields, isFigure) || (separator != ' ' && !rows.empty()));
        if (!row.fields.empty() && !isFrameLine(row.text, separator) && (mayBeRow || !isIdleLine(row.text))) {
            rows.push_back(std::move(row));
        }
    }
    return rows;
}

void FieldTally::add(std::string_view field, bool allowsShortYears)
{
    if (isFigure(field)) {
        ++figures;
        wholes += parseWholeField(field, {.decimalComma = true}) ? 1 : 0;
        datesInDigits += parseDate(field, DateOrder::Digits) ? 1 : 0;
        unixTimes += fromUnixTime(parseReal(field).value_or(0)) ? 1 : 0;
    } else if (const auto money = Money::in(field)) {
        ++figures;
        currency = currency.empty() ? money->currency : currency;
    } else if (isDate(field, allowsShortYears)) {
        ++dates;
        for (std::size_t order = 0; order < datesByOrder.size(); ++order) {
            datesByOrder[order] +=
                parseDate(field, static_cast<DateOrder>(order), allowsShortYears && order > 0) ? 1 : 0;
        }
    } else {
        words += isGap(field) ? 0 : 1;
    }
}

std::vector<FieldTally> talliesOf(std::span<const SampleRow> rows, std::size_t width, bool allowsShortYears)
{
    std::vector<FieldTally> tallies(width);
    for (const SampleRow& row : rows) {
        for (std::size_t column = 0; row.fields.size() == width && column < width; ++column) {
            tallies[column].add(row.fields[column], allowsShortYears);
        }
    }
    return tallies;
}

Dialect dialectOfColumns(std::span<const SampleRow> rows, std::span<const std::size_t> columns, char separator)
{
    std::vector<Row> numbers;
    for (const SampleRow& row : rows) {
        Row& own = numbers.emplace_back(Row{nullptr, separator, {}});
        for (const std::size_t place : columns) {
            const std::string_view field = place < row.fields.size() ? row.fields[place] : "";
            const auto money = Money::in(field);
            own.fields.push_back(money ? money->figure : field);
        }
    }
    return dialectOf(numbers);
}

bool listsYears(const RowFields& fields)
{
    const std::uint64_t first = fields.size() > 3 && !isFigure(fields[0]) ? parseWhole(fields[1]).value_or(0) : 0;
    for (std::size_t column = 2; column < fields.size(); ++column) {
        if (parseWhole(fields[column]) != first + column - 1) {
            return false;
        }
    }
    return first >= 1800 && first <= 2100;
}

} // namespace tenscope
