#include "core/io/tables/DateColumns.h"

#include <algorithm>

namespace tenscope {
namespace {

bool speaksOfDates(std::string_view name)
{
    const std::string lower = lowercased(name);
    return lower == "day" || (lower.find("date") != std::string::npos && speaksOfTime(name));
}

/// How long a time the dates of a column cover, if all can be read in that order.
std::optional<Hours> spanOfDates(std::span<const SampleRow> rows, std::size_t column, DateOrder order)
{
    Hours first = UINT32_MAX;
    Hours last = 0;
    for (const SampleRow& row : rows) {
        if (column < row.fields.size() && isDate(row.fields[column], true)) {
            const auto time = parseDate(row.fields[column], order, true);
            if (!time) {
                return std::nullopt;
            }
            first = std::min(first, *time);
            last = std::max(last, *time);
        }
    }
    return last - first;
}

/// 24/03/01 to 24/03/15 are more likely two weeks than fourteen years.
bool mayStartWithYear(std::span<const SampleRow> rows, std::size_t column)
{
    const auto spanOf = [&](DateOrder order) { return spanOfDates(rows, column, order).value_or(UINT32_MAX); };
    return spanOf(DateOrder::YearFirst) < std::min(spanOf(DateOrder::DayFirst), spanOf(DateOrder::MonthFirst));
}

void takeAsDates(TableColumn& column, const FieldTally& tally, std::optional<bool> isDayFirst)
{
    const auto& counts = tally.datesByOrder;
    const DateOrder asked = isDayFirst == true ? DateOrder::DayFirst : DateOrder::MonthFirst;
    const bool isAsked = isDayFirst && counts[static_cast<std::size_t>(asked)] > 0;
    column.role = TableColumn::Role::Dates;
    column.dateOrder = isAsked ? asked : static_cast<DateOrder>(std::ranges::max_element(counts) - counts.begin());
    column.isDoubtful = !isAsked && column.dateOrder != DateOrder::YearFirst && counts[1] == counts[2];
}

} // namespace

bool speaksOfTime(std::string_view name)
{
    const std::string lower = lowercased(name);
    const auto holds = [&](std::string_view part) { return lower.find(part) != std::string::npos; };
    return (std::ranges::any_of(words("time date stamp epoch unix created when"), holds) &&
            std::ranges::none_of(words("lifetime runtime timen timate candidate"), holds)) ||
           lower == "ts" || lower == "t" || lower.ends_with("_at") || lower.ends_with("_ts");
}

void findDateColumns(TablePlan& plan, std::span<const SampleRow> rows, const ReadOptions& options)
{
    const std::size_t width = plan.columns.size();
    const std::vector<FieldTally> tallies = talliesOf(rows, width, options.isDayFirst.has_value());
    const bool isTimeUnclaimed = options.time && std::ranges::none_of(tallies, &FieldTally::isDates);
    // Without a header that says so, three short numbers may be a version or a port, and eight digits an id.
    for (std::size_t place = 0; place < width; ++place) {
        TableColumn& column = plan.columns[place];
        const FieldTally& tally = tallies[place];
        const bool isNamed = speaksOfDates(column.name);
        if (tally.isDates()) {
            takeAsDates(column, tally, options.isDayFirst);
        } else if (tally.isNumeric()) {
            if (column.role == TableColumn::Role::Index && tally.datesInDigits == tally.figures &&
                (isNamed || isTimeUnclaimed)) {
                column.role = TableColumn::Role::Dates;
                column.dateOrder = DateOrder::Digits;
            }
        } else if (const FieldTally loose = isNamed ? talliesOf(rows, width, true)[place] : tally;
                   loose.isDates() && !mayStartWithYear(rows, place)) {
            takeAsDates(column, loose, options.isDayFirst);
            plan.headerMayBeRow = false;
        }
    }
}

} // namespace tenscope
