#include "core/io/text/TnsHeader.h"

#include "core/io/text/MatrixMarket.h"

#include <fmt/format.h>

#include <span>
#include <utility>

namespace tenscope {
namespace {

constexpr std::size_t kMaxTitleRows = 10;

using Rows = std::span<const Row>;
using Role = LineLayout::Role;
using Names = std::vector<std::string_view>;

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
    // Among pairs of indices, a first line "2 5" is just another pair.
    const bool isPattern = header.variant == TnsVariant::Pattern;
    if (first.empty() || first.size() > (isPattern ? 1 : 2) || rows.size() < 2 || (isPattern && first[0] == 1)) {
        return;
    }
    const auto sizes = rows[1].wholeNumbers();
    if (sizes.empty() || sizes.size() != first[0] || std::ranges::min(sizes) == 0) {
        return;
    }
    // With nothing after them, "2 5" and "7 1" are a vector's two entries, and not a header whose five are missing.
    const bool isVector =
        first.size() == 2 && sizes.size() == 2 && (rows.size() > 2 ? rows[2].fields.size() != 3 : first[1] != 0);
    if (isVector && header.variant != TnsVariant::SizeLines) {
        return;
    }
    header.shape = shapeOnLine(sizes, rows[1].line->number);
    if (first.size() == 2) {
        header.declared = {first[1], rows[0].line->number};
    }
    rows = rows.subspan(2);
}

/// Likewise a line of the sizes and the count, where it is known to be one before the entries are read.
void takeSizesAndCount(Rows& rows, TnsHeader& header)
{
    auto sizes = rows[0].wholeNumbers();
    if (sizes.size() > 1) {
        header.declared = {sizes.back(), rows[0].line->number};
        sizes.pop_back();
        header.shape = shapeOnLine(sizes, rows[0].line->number);
        rows = rows.subspan(1);
    }
}

void takeShape(Rows& rows, TnsHeader& header)
{
    using enum TnsVariant;
    const TnsVariant variant = header.variant;
    const bool firstIsWider = rows.size() > 1 && rows[0].fields.size() == rows[1].fields.size() + 1;
    if (variant == SizesAndCount || (variant == Pattern && firstIsWider)) {
        takeSizesAndCount(rows, header);
    } else if (variant != Grid) {
        takeSizeLines(rows, header);
    }
    if (!header.shape && (variant == SizeLines || variant == SizesAndCount)) {
        throw InputError(rows[0].line->number,
                         fmt::format("expected {}, but found {}",
                                     variant == SizeLines ? "the order, and the sizes on the next line"
                                                          : "the sizes and the entry count",
                                     inQuotes(trimmed(rows[0].line->text))));
    }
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

std::optional<std::size_t> columnOf(const Names& names, std::string_view name)
{
    const auto found = std::ranges::find(names, lowercased(name), lowercased);
    return found != names.end() ? std::optional<std::size_t>(found - names.begin()) : std::nullopt;
}

std::optional<std::size_t> usualValueColumn(const Names& names)
{
    for (const std::string_view usual : {"value", "val", "weight", "rating", "count"}) {
        if (const auto column = columnOf(names, usual)) {
            return column;
        }
    }
    return std::nullopt;
}

std::size_t valueColumn(const Names& names, std::size_t width, std::string_view asked)
{
    if (asked.empty()) {
        return usualValueColumn(names).value_or(width - 1);
    }
    if (const auto column = columnOf(names, asked)) {
        return *column;
    }
    if (const std::uint64_t number = parseWhole(asked).value_or(0); number >= 1 && number <= width) {
        return number - 1;
    }
    throw UsageError(names.empty() ? fmt::format("no header row names the column {}; give its number, from 1 to {}",
                                                 inQuotes(asked), width)
                                   : printable(unknownName("column", asked, names)));
}

/// `names` are those of `row`, or none.
void assignRoles(const Names& names, const Row* row, std::size_t width, std::string_view asked, TnsHeader& header)
{
    const bool isGrid = header.variant == TnsVariant::Grid;
    const bool hasValue = !isGrid && header.variant != TnsVariant::Pattern;
    const std::size_t value = hasValue ? valueColumn(names, width, asked) : width;
    const bool rowNumbers = !names.empty() && names.front().empty() && value != 0;
    header.columnsNamed = !names.empty() || !asked.empty();
    for (std::size_t column = 0; column < width; ++column) {
        const Role role = isGrid || column == value ? Role::Value : Role::Index;
        header.layout.roles.push_back(column == 0 && rowNumbers ? Role::RowNumber : role);
        if (header.layout.roles.back() == Role::Index && !names.empty()) {
            const bool unnamed = isNumberedHeader(*row) || names[column] == unnamedColumn(header.modes.size());
            header.modes.push_back({unnamed ? "" : printable(names[column])});
        }
    }
    if (!names.empty()) {
        header.notes.push_back(
            {Note::Topic::Layout, fmt::format("line {} taken as a header{}{}", row->line->number,
                                              hasValue ? "; the values are in column " + inQuotes(names[value]) : "",
                                              rowNumbers ? "; the row numbers are left out" : "")});
    }
}

/// A list without values looks like a tensor of one order less, and a grid like coordinates.
void suggestFormats(Rows rows, TnsHeader& header)
{
    constexpr std::size_t kUnusualOrder = 9;
    const std::size_t width = header.layout.roles.size();
    const auto isWhole = [](const Row& row) { return std::ranges::all_of(row.fields, isDigits); };
    if (width == 2 && std::ranges::all_of(rows, isWhole)) {
        header.notes.push_back(
            {Note::Topic::Layout, "read as a vector; if the two columns are both indices, use --format pattern"});
    } else if (width > kUnusualOrder) {
        header.notes.push_back(
            {Note::Topic::Layout, fmt::format("read as a tensor of order {}{}", width - 1, kGridHint)});
    }
}

void settleOrder(const Row& first, TnsHeader& header)
{
    const auto order = static_cast<std::size_t>(std::ranges::count(header.layout.roles, Role::Index));
    const std::string_view hint = header.layout.mayBeGrid ? kGridHint : "";
    if (order == 0 && header.variant != TnsVariant::Grid) {
        throw InputError(first.line->number,
                         fmt::format("an entry needs at least one index and a value, but found {}{}",
                                     inQuotes(trimmed(first.line->text)), hint));
    }
    if (order > kMaxOrder) {
        throw InputError(first.line->number,
                         fmt::format("{} indices, but a tensor has at most {} modes{}", order, kMaxOrder, hint));
    }
    header.layout.allowed.resize(order);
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

TnsHeader readTnsHeader(LineReader& reader, TnsVariant variant, std::string_view value)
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
    TnsHeader header{variant};
    Rows rows = sample;
    Rows text;
    if (variant != TnsVariant::Plain) {
        text = takeText(rows);
        takeShape(rows, header);
    }

    const std::size_t width =
        header.shape ? header.shape->order() + (variant == TnsVariant::Pattern ? 0 : 1) : widthOf(rows);
    header.layout.dialect = dialectOf(rows);
    const Row* above = text.empty() || header.shape ? nullptr : &text.back();
    const Names names = above != nullptr ? columnNames(*above, header.layout.dialect.separator, width) : Names();
    assignRoles(names, above, width, value, header);
    for (const Row& title : text.first(text.size() - (names.empty() ? 0 : 1))) {
        header.notes.push_back({Note::Topic::Layout, fmt::format("line {} taken as a title: {}", title.line->number,
                                                                 inQuotes(trimmed(title.line->text)))});
    }

    header.layout.mayBeGrid = variant == TnsVariant::Detected && !header.shape;
    settleOrder(rows.empty() ? sample.back() : rows[0], header);
    if (header.layout.mayBeGrid && value.empty() && !usualValueColumn(names)) {
        suggestFormats(rows, header);
    }
    reader.skipTo(rows.empty() ? sample.back().line->number + 1 : rows[0].line->number);
    return header;
}

std::string unnamedColumn(std::size_t mode)
{
    return fmt::format("mode{}", mode + 1);
}

} // namespace tenscope
