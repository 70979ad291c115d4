#include "core/io/TnsHeader.h"

#include "core/io/MatrixMarket.h"
#include "core/io/TextBody.h"

#include <fmt/format.h>

#include <span>
#include <utility>

namespace tenscope {
namespace {

constexpr std::size_t kSampleRows = 200;
constexpr std::size_t kMaxTitleRows = 10;

using Rows = std::span<const Row>;

bool isNumeric(std::string_view field)
{
    return parseField(field, {.decimalComma = true}).has_value();
}

/// pandas heads columns that have no names with 0,1,2, after an empty field if it writes row numbers too.
bool isNumberedHeader(const Row& row)
{
    const auto names = std::span(row.fields).subspan(row.fields.front().empty() ? 1 : 0);
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (names[i] != std::to_string(i)) {
            return false;
        }
    }
    return row.separator != ' ' && names.size() >= 2;
}

/// An entry with one garbled field is still an entry, and so an error. It must not be skipped as a title.
bool isMostlyNumbers(const Row& row)
{
    const auto numbers = static_cast<std::size_t>(std::ranges::count_if(row.fields, isNumeric));
    return (2 * numbers) + (isNumeric(row.fields.front()) ? 1 : 0) > row.fields.size();
}

/// Takes a line `N` or `N nnz` and the line of N sizes after it off the front of `rows`, if they are there.
void takeSizeLines(Rows& rows, TnsHeader& header)
{
    const auto first = rows[0].wholeNumbers();
    if (first.empty() || first.size() > 2 || rows.size() < 2) {
        return;
    }
    const auto sizes = rows[1].wholeNumbers();
    if (sizes.empty() || sizes.size() != first[0] || std::ranges::min(sizes) == 0) {
        return;
    }
    // With nothing after them, "2 5" and "7 1" are a vector's two entries, and not a header whose five are missing.
    const bool isVector =
        first.size() == 2 && sizes.size() == 2 && (rows.size() > 2 ? rows[2].fields.size() != 3 : first[1] != 0);
    if (isVector) {
        return;
    }
    header.shape = shapeOnLine(sizes, rows[1].line->number);
    if (first.size() == 2) {
        header.count = first[1];
        header.countLine = rows[0].line->number;
    }
    rows = rows.subspan(2);
}

Dialect dialectOf(Rows rows)
{
    Dialect dialect{.separator = rows.empty() ? ' ' : rows[0].separator};
    if (dialect.separator == ';') {
        const auto anyFieldHas = [&](char mark) {
            return std::ranges::any_of(rows, [&](const Row& row) {
                return std::ranges::any_of(
                    row.fields, [&](std::string_view field) { return field.find(mark) != std::string_view::npos; });
            });
        };
        // Beside decimal commas, a point groups thousands: 1.500 must not pass for one and a half.
        dialect.decimalPoint = !anyFieldHas(',');
        dialect.decimalComma = !dialect.decimalPoint || !anyFieldHas('.');
    }
    return dialect;
}

/// The number of fields. If the first row ends in empty ones that later rows fill, it is the first that is at fault.
std::size_t widthOf(Rows rows)
{
    const Row& first = rows[0];
    if (first.separator == ' ') {
        return first.fields.size();
    }
    const auto widest = std::ranges::max(rows, {}, [](const Row& row) { return row.fields.size(); }).fields.size();
    return std::min(widest, static_cast<std::size_t>(std::ranges::count(first.line->text, first.separator)) + 1);
}

/// The names of the columns, if the row above the entries has them.
std::vector<std::string_view> columnNames(const Row& row, char separator, std::size_t width)
{
    const bool tabs = separator == ' ' && row.line->text.find('\t') != std::string::npos;
    std::vector<std::string_view> names;
    splitFields(row.line->text, row.line->number, tabs ? '\t' : separator, names);
    if (tabs && names.size() + 1 == width && row.line->text.starts_with('\t')) {
        names.emplace(names.begin());
    }
    if (names.size() == width && !isNumberedHeader(row) && std::ranges::any_of(names, isNumeric)) {
        throw InputError(row.line->number, fmt::format("{} is neither an entry nor a header, which holds no numbers; "
                                                       "if it is a title, put # before it",
                                                       inQuotes(trimmed(row.line->text))));
    }
    if ((separator != ' ' || tabs) && names.size() > 1 && names.size() != width) {
        throw InputError(row.line->number, fmt::format("the header names {} columns, but the entries have {}; if it is "
                                                       "a title, put # before it",
                                                       names.size(), width));
    }
    return names.size() == width ? names : std::vector<std::string_view>();
}

void applyColumnNames(const std::vector<std::string_view>& names, const Row& row, TnsHeader& header)
{
    using Role = LineLayout::Role;
    auto value = names.end();
    for (const std::string_view usual : {"value", "val", "weight", "rating", "count"}) {
        value = value != names.end() ? value : std::ranges::find(names, usual, lowercased);
    }
    value = value != names.end() ? value : names.end() - 1;

    const bool rowNumbers = names.front().empty();
    header.layout.roles.clear();
    for (auto name = names.begin(); name != names.end(); ++name) {
        if (name == value) {
            header.layout.roles.push_back(Role::Value);
        } else if (name == names.begin() && rowNumbers) {
            header.layout.roles.push_back(Role::RowNumber);
        } else {
            header.layout.roles.push_back(Role::Index);
            header.modes.push_back({isNumberedHeader(row) ? "" : printable(*name)});
        }
    }
    header.notes.push_back(
        {Note::Topic::Layout, fmt::format("line {} taken as a header; the values are in column {}{}", row.line->number,
                                          inQuotes(*value), rowNumbers ? "; the row numbers are left out" : "")});
}

/// Takes the lines of text off the front of `rows`.
Rows takeText(Rows& rows)
{
    auto end = std::ranges::find_if(rows, isMostlyNumbers);
    if (end != rows.end() && end + 1 != rows.end() && isNumberedHeader(*end)) {
        ++end;
    }
    const auto count = static_cast<std::size_t>(end - rows.begin());
    if (end == rows.end() || count > kMaxTitleRows) {
        throw InputError(rows[0].line->number,
                         fmt::format("expected entries, each some indices and a value, but found {}",
                                     inQuotes(trimmed(rows[0].line->text))));
    }
    return std::exchange(rows, rows.subspan(count)).first(count);
}

} // namespace

TnsHeader readTnsHeader(LineReader& reader, TnsVariant variant)
{
    const std::vector<Row> sample = peekRows(reader, kSampleRows);
    if (sample.empty()) {
        throw InputError(0, "the file holds only comments or blank lines, so its shape is unknown");
    }
    for (std::size_t ahead = 0; variant == TnsVariant::Detected && reader.peek(ahead) != sample[0].line; ++ahead) {
        if (startsAsMatrixMarket(reader.peek(ahead)->text)) {
            throw InputError(reader.peek(ahead)->number, "a Matrix Market banner; read the file with --format mtx");
        }
    }
    TnsHeader header;
    Rows rows = sample;
    Rows text;
    if (variant == TnsVariant::Detected) {
        text = takeText(rows);
        takeSizeLines(rows, header);
    }

    const std::size_t width = header.shape ? header.shape->order() + 1 : widthOf(rows);
    header.layout.dialect = dialectOf(rows);
    header.layout.roles.assign(width - 1, LineLayout::Role::Index);
    header.layout.roles.push_back(LineLayout::Role::Value);
    if (!text.empty() && !header.shape) {
        const auto names = columnNames(text.back(), header.layout.dialect.separator, width);
        if (!names.empty()) {
            applyColumnNames(names, text.back(), header);
            text = text.first(text.size() - 1);
        }
    }
    for (const Row& title : text) {
        header.notes.push_back({Note::Topic::Layout, fmt::format("line {} taken as a title: {}", title.line->number,
                                                                 inQuotes(trimmed(title.line->text)))});
    }

    const auto order = static_cast<std::size_t>(std::ranges::count(header.layout.roles, LineLayout::Role::Index));
    if (order == 0) {
        throw InputError(rows[0].line->number,
                         fmt::format("an entry needs at least one index and a value, but found {}",
                                     inQuotes(trimmed(rows[0].line->text))));
    }
    if (order > kMaxOrder) {
        throw InputError(rows[0].line->number,
                         fmt::format("{} indices, but a tensor has at most {} modes", order, kMaxOrder));
    }
    header.layout.allowed.resize(order);
    reader.skipTo(rows.empty() ? sample.back().line->number + 1 : rows[0].line->number);
    return header;
}

} // namespace tenscope
