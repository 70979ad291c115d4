#include "core/io/tables/Pivot.h"

#include "core/io/tables/TableSample.h"
#include "core/io/text/Columns.h"
#include "core/io/text/TextBody.h"
#include "core/tensor/build/EntryFeed.h"

#include <fmt/format.h>

#include <numeric>
#include <set>

namespace tenscope {
namespace {

bool isYear(std::string_view field)
{
    const std::uint64_t number = parseWhole(field).value_or(0);
    return number >= 1800 && number <= 2100;
}

bool namesTotals(std::string_view label)
{
    const std::string lower = lowercased(label);
    return lower.ends_with("total") || lower == "all" || lower == "sum";
}

/// A name, and then two years or more that rise or fall.
bool headsYears(const RowFields& fields)
{
    const std::span years(fields.begin() + 1, fields.end() - (fields.size() > 1 && namesTotals(fields.back()) ? 1 : 0));
    return !isFigure(fields[0]) && years.size() > 1 && std::ranges::all_of(years, isYear) &&
           (std::ranges::adjacent_find(years, std::greater_equal()) == years.end() ||
            std::ranges::adjacent_find(years, std::less_equal()) == years.end());
}

/// The header of a pivot table, and the first rows below it.
struct PivotStart {
    char separator;
    std::uint64_t headerLine = 0;
    /// That of the first column, and then the labels of the others.
    RowFields names = {};
    std::vector<SampleRow> rows = {};

    static std::optional<PivotStart> of(const TextSample& sample)
    {
        PivotStart start{separatorOf(sample)};
        const std::vector<SampleRow> all = rowsOf(sample, start.separator);
        const auto widthOf = [](const SampleRow& row) { return row.fields.size(); };
        const std::size_t width = all.empty() ? 0 : widthOf(std::ranges::max(all, {}, widthOf));
        auto header = std::ranges::find(all, width, widthOf);
        // R leaves out the name of the first column.
        if (header != all.begin() && widthOf(header[-1]) + 1 == width &&
            (start.separator == ' ' || start.separator == '\t') &&
            std::any_of(header->fields.begin() + 1, header->fields.end(), isFigure) && !headsYears(header->fields)) {
            --header;
            start.names.emplace_back();
        }
        if (width < 2 || header + 1 == all.end()) {
            return std::nullopt;
        }
        start.headerLine = header->number;
        start.names.insert(start.names.end(), header->fields.begin(), header->fields.end());
        start.rows.assign(header + 1, all.end());
        return start;
    }

    bool hasDistinctLabels() const
    {
        std::set<std::string_view> labels;
        return std::ranges::all_of(rows, [&](const SampleRow& row) { return labels.insert(row.fields[0]).second; });
    }

    Dialect dialect() const
    {
        std::vector<std::size_t> columns(names.size() - 1);
        std::iota(columns.begin(), columns.end(), 1);
        return dialectOfColumns(rows, columns, separator);
    }
};

std::string pivotLabel(std::string_view field)
{
    return printable(withSingleQuotes(field));
}

/// Spreadsheets and pandas can add margins, which outweigh all other cells.
std::string remarkOnTotals(const Labels& labels, std::string_view noun)
{
    const std::string_view last = labels.size() > 1 ? labels[labels.size() - 1] : "";
    return namesTotals(last)
               ? fmt::format("; the last {}, {}, is kept, though it may hold totals", noun, inQuotes(last))
               : "";
}

void addPivotRow(const RowFields& fields, Index row, const Labels& columns, const Dialect& dialect, EntryFeed& feed)
{
    if (fields.size() > columns.size() + 1) {
        throw InputError(
            0, fmt::format("expected {} fields, as in the header, but found {}", columns.size() + 1, fields.size()));
    }
    for (Index column = 0; column + 1 < fields.size(); ++column) {
        const std::string_view field = fields[column + 1];
        try {
            const double value =
                isGap(field) && !lowercased(field).ends_with("inf") ? 0 : requireValue(field, dialect, 0);
            if (value != 0) {
                feed.add(std::array{row, column}.data(), value);
            }
        } catch (const InputError& error) {
            throw InputError(0, fmt::format("in column {}, {}", inQuotes(columns[column]), error.what()));
        }
    }
}

} // namespace

bool mayBePivotTable(const TextSample& sample)
{
    const auto start = PivotStart::of(sample);
    if (!start || start->names.size() < 3 || usualValueColumn(start->names)) {
        return false;
    }
    const auto hasNumbers = [](const SampleRow& row) {
        return !isFigure(row.fields[0]) &&
               std::all_of(row.fields.begin() + 1, row.fields.end(),
                           [](std::string_view field) { return isFigure(field) || isGap(field); });
    };
    return start->hasDistinctLabels() && std::ranges::all_of(start->rows, hasNumbers);
}

bool looksLikePivotTable(const TextSample& sample)
{
    const ReadOptions& options = sample.options;
    // Most files are coordinates, and are passed over at a glance.
    if (sample.rows.empty() || isFigure(sample.rows[0].substr(0, sample.rows[0].find_first_of(" \t,;"))) ||
        options.header == false || !options.value.empty() || !options.skip.empty() || !options.words.empty()) {
        return false;
    }
    const auto start = PivotStart::of(sample);
    const auto hasYear = [](const SampleRow& row) { return row.fields.size() > 1 && isYear(row.fields[1]); };
    return start && headsYears(start->names) && start->hasDistinctLabels() &&
           !std::ranges::all_of(start->rows, hasYear);
}

EntryTrailer readPivotTable(ByteSource& source, const ReadOptions& options, EntrySink& sink, const Context& context)
{
    const auto start = PivotStart::of({source.peek(TextSample::kBytes), {}, options});
    if (!start) {
        throw InputError(0, "a pivot table needs a header, and rows of a label and values below it");
    }
    if (std::set(start->names.begin() + 1, start->names.end()).size() + 1 < start->names.size()) {
        throw InputError(start->headerLine, "the header repeats a label; a pivot table must have one row of header");
    }
    const Dialect dialect = start->dialect();
    const std::string rowsName = pivotLabel(start->names[0]);
    const auto rows = std::make_shared<Labels>();
    const auto columns = std::make_shared<Labels>();
    std::for_each(start->names.begin() + 1, start->names.end(),
                  [&](std::string_view name) { columns->append(pivotLabel(name)); });

    EntryFeed feed(sink, {2}, context);
    LineReader reader(source);
    LineCursor lines(reader);
    RowFields fields;
    while (const auto line = lines.next()) {
        splitRow(*line, start->separator, fields);
        if (lines.number() <= start->headerLine || fields.empty() || isFrameLine(*line, start->separator) ||
            (isIdleLine(*line) && !startsWithTag(fields))) {
            continue;
        }
        if (start->separator != ' ' && line->find(start->separator) == std::string_view::npos) {
            throw InputError(lines.number(), "expected a label and its values, but found " + inQuotes(trimmed(*line)));
        }
        try {
            addPivotRow(fields, static_cast<Index>(rows->size()), *columns, dialect, feed);
        } catch (const InputError& error) {
            throw InputError(lines.number(), error.what());
        }
        rows->append(pivotLabel(fields[0]));
        context.memory.require(2 * static_cast<double>(rows->memoryBytes()), "the labels");
    }
    feed.flush();
    std::string note = fmt::format("read as a pivot table; line {} labels its columns, and the first column its "
                                   "rows; zeros and empty cells are absent",
                                   start->headerLine);
    note += remarkOnTotals(*rows, "row") + remarkOnTotals(*columns, "column");
    return {.info = {.shape = shapeOnLine(std::vector<std::uint64_t>{rows->size(), columns->size()}, 0),
                     .modes = {{rowsName, {}, rows}, {{}, {}, columns}}},
            .format = "pivot",
            .notes = {{Note::Topic::Layout, note}}};
}

} // namespace tenscope
