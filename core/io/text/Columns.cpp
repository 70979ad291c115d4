#include "core/io/text/Columns.h"

#include <fmt/format.h>

#include <utility>

namespace tenscope {
namespace {

using Names = std::vector<std::string_view>;

bool isNumeric(std::string_view field)
{
    return parseField(field, {.decimalComma = true}).has_value();
}

bool startsWithEmptyField(const Row& row)
{
    return row.fields.front().empty() || row.line->text.starts_with('\t');
}

/// An entry with one garbled field is still an entry, and so an error. It must not be skipped as a title.
bool isMostlyNumbers(const Row& row)
{
    const auto numbers = static_cast<std::size_t>(std::ranges::count_if(row.fields, isNumeric));
    return (2 * numbers) + (isNumeric(row.fields.front()) ? 1 : 0) > row.fields.size();
}

/// Whether a row of numbers is a header all the same. Between blanks, and in a list of edges, 0 1 2 is more likely an
/// entry.
bool isHeaderOfNumbers(const Row& row, const Row& next, TnsVariant variant)
{
    const bool headsRowNames = startsWithEmptyField(row) && !startsWithEmptyField(next);
    const bool tabbedGrid = variant == TnsVariant::Grid && row.line->text.find('\t') != std::string::npos;
    if (!countsFromZero(row.fields)) {
        return headsRowNames && variant == TnsVariant::Grid &&
               (row.separator != ' ' || row.fields.size() < next.fields.size());
    }
    if (row.separator == ' ') {
        return tabbedGrid || (headsRowNames && row.fields.size() < next.fields.size());
    }
    return headsRowNames || (variant != TnsVariant::Pattern && variant != TnsVariant::Weighted);
}

/// Whether a row of text has a name for each field of another, but perhaps for the first. Blanks do not count as
/// separators here, since a title has them too.
bool namesAllOf(const Row& text, const Row& row)
{
    return text.separator == row.separator &&
           (text.separator != ' ' || text.line->text.find('\t') != std::string::npos) &&
           text.fields.size() >= row.fields.size() &&
           std::none_of(text.fields.begin() + 1, text.fields.end(), std::mem_fn(&std::string_view::empty));
}

std::optional<std::size_t> columnOf(const Names& names, std::string_view name)
{
    const auto found = std::ranges::find(names, lowercased(name), lowercased);
    return found != names.end() ? std::optional<std::size_t>(found - names.begin()) : std::nullopt;
}

bool firstColumnCountsRows(std::span<const Row> rows)
{
    const auto numberOf = [](const Row& row) { return parseWhole(row.fields[0]).value_or(kMaxModeSize); };
    return numberOf(rows[0]) <= 1 && std::ranges::adjacent_find(rows, [&](const Row& row, const Row& next) {
                                         return numberOf(next) != numberOf(row) + 1;
                                     }) == rows.end();
}

/// Whether the last row of text only adds to a header above it, as a row of units does.
bool endsWithSubheader(std::span<const Row> text, const Row& entry)
{
    const auto givesRoles = [](const Row& row) {
        return (row.fields.size() > 2 && row.fields.front().empty()) || usualValueColumn(row.fields);
    };
    return text.size() > 1 && namesAllOf(text[text.size() - 2], entry) && givesRoles(text[text.size() - 2]) &&
           !usualValueColumn(text.back().fields);
}

/// The names of the columns, if the row above the entries has them. That of the rows' own numbers is empty.
Names columnNames(const Row& row, std::span<const Row> rows, std::size_t width, bool told, TnsHeader& header)
{
    const char separator = header.layout.dialect.separator;
    const bool tabs = separator == ' ' && row.line->text.find('\t') != std::string::npos;
    Names names;
    splitFields(row.line->text, row.line->number, tabs ? '\t' : separator, names);
    // R, and pandas between blanks, leave out the name of the row numbers.
    const bool mayLackFirst = names.size() + 1 == width && firstColumnCountsRows(rows);
    if (names.size() + 1 == width && (told || startsWithEmptyField(row) || (mayLackFirst && usualValueColumn(names)))) {
        names.emplace(names.begin());
    } else if (mayLackFirst && separator == ' ' && !tabs) {
        header.notes.push_back({Note::Topic::Layout, "if the first column only numbers the rows, use --header yes"});
    }
    if (names.front() == "Unnamed: 0") {
        names.front() = {};
    }
    // The values of a pandas Series without a name are headed 0.
    const bool hasNumbers = std::any_of(names.begin(), names.end() - (names.back() == "0" ? 1 : 0), isNumeric);
    if (names.size() == width && hasNumbers && !told && !isMostlyNumbers(row)) {
        throw InputError(row.line->number, fmt::format("{} is neither an entry nor a header, which holds no numbers; "
                                                       "use --header yes, or --header no if it is a title",
                                                       inQuotes(trimmed(row.line->text))));
    }
    if (names.size() != width && (told || ((separator != ' ' || tabs) && names.size() > 1))) {
        throw InputError(row.line->number, fmt::format("the header names {} columns, but the entries have {}; if it is "
                                                       "a title, use --header no",
                                                       names.size(), width));
    }
    return names.size() == width ? names : Names();
}

void assignRoles(const Names& names, std::span<const Row> rows, const ReadOptions& options, TnsHeader& header)
{
    using enum LineLayout::Role;
    auto& roles = header.layout.roles;
    const bool isGrid = header.variant == TnsVariant::Grid;
    if (!names.empty() && roles.size() > 1 && (names.front().empty() || (isGrid && !isNumeric(rows[0].fields[0])))) {
        roles.front() = Skipped;
    }
    for (const std::string& asked : options.skip) {
        roles[askedColumn(names, roles.size(), asked)] = Skipped;
    }
    if (isGrid || header.variant == TnsVariant::Pattern) {
        std::ranges::replace(roles, Index, isGrid ? Value : Index);
    } else if (!options.value.empty()) {
        roles[askedColumn(names, roles.size(), options.value)] = Value;
    } else if (const auto usual = usualValueColumn(names); usual && roles[*usual] == Index) {
        roles[*usual] = Value;
    } else if (const auto last = std::ranges::find(roles.rbegin(), roles.rend(), Index); last != roles.rend()) {
        *last = Value;
    }
}

void nameModes(const Names& names, std::uint64_t line, TnsHeader& header)
{
    using enum LineLayout::Role;
    const auto& roles = header.layout.roles;
    const bool numbered = countsFromZero(names);
    std::string note = fmt::format("line {} taken as a header", line);
    for (std::size_t column = 0; column < names.size(); ++column) {
        if (roles[column] == Index) {
            const bool unnamed = numbered || names[column] == unnamedColumn(header.modes.size());
            header.modes.push_back({unnamed ? "" : printable(names[column])});
        } else if (roles[column] == Value && header.variant != TnsVariant::Grid) {
            note += "; the values are in column " + inQuotes(names[column]);
        }
    }
    note += roles.front() == Skipped
                ? (names.front().empty() ? "; the row numbers are left out" : "; the first column is left out")
                : "";
    header.notes.push_back({Note::Topic::Layout, note + (numbered ? "; --header no keeps the line" : "")});
}

} // namespace

std::span<const Row> takeText(std::span<const Row>& rows, const ReadOptions& options, TnsHeader& header)
{
    constexpr std::size_t kMaxTitleRows = 10;
    auto end = std::ranges::find_if(rows, isMostlyNumbers);
    // With columns of text to skip, an entry need not be mostly numbers; but it is as wide as the last row.
    if (!options.skip.empty()) {
        end = std::ranges::find_if(rows, [&](const Row& row) {
            return row.fields.size() == rows.back().fields.size() && std::ranges::any_of(row.fields, isNumeric);
        });
    }
    if (end != rows.end() && end + 1 != rows.end() && options.header != false) {
        const bool textIsNoHeader = end == rows.begin() || (end - 1)->fields.size() + 1 < end->fields.size();
        const bool named = end != rows.begin() && namesAllOf(*(end - 1), *end);
        if ((options.header == true && textIsNoHeader) ||
            (!named && isHeaderOfNumbers(end[0], end[1], header.variant))) {
            ++end;
        } else if (!named && countsFromZero(end->fields) && header.variant != TnsVariant::Pattern &&
                   header.variant != TnsVariant::Weighted &&
                   (end->separator != ' ' ||
                    (end->fields.size() > 2 && end->line->text.find('\t') != std::string::npos))) {
            header.notes.push_back({Note::Topic::Layout,
                                    fmt::format("line {} taken as an entry; if it is pandas' header, use --header yes",
                                                end->line->number)});
        }
    }
    const auto count = static_cast<std::size_t>(end - rows.begin());
    if (end == rows.end() || count > kMaxTitleRows) {
        throw InputError(rows[0].line->number,
                         fmt::format("expected entries, each some indices and a value, but found {}",
                                     inQuotes(trimmed(rows[0].line->text))));
    }
    return std::exchange(rows, rows.subspan(count)).first(count);
}

void assignColumns(std::span<const Row> text, std::span<const Row> rows, std::size_t width, const ReadOptions& options,
                   TnsHeader& header)
{
    const bool mayHaveNames = !text.empty() && !header.shape && options.header != false;
    if (mayHaveNames && endsWithSubheader(text, rows[0])) {
        header.notes.push_back(
            {Note::Topic::Layout, fmt::format("line {} taken as units, and left out: {}", text.back().line->number,
                                              inQuotes(trimmed(text.back().line->text)))});
        text = text.first(text.size() - 1);
    }
    const Names names = mayHaveNames ? columnNames(text.back(), rows, width, options.header == true, header) : Names();
    header.layout.roles.assign(width, LineLayout::Role::Index);
    assignRoles(names, rows, options, header);
    header.columnsNamed = !names.empty() || !options.value.empty() || !options.skip.empty();
    header.valueNamed = !options.value.empty() || usualValueColumn(names);
    if (!names.empty()) {
        nameModes(names, text.back().line->number, header);
    }
    for (const Row& title : text.first(text.size() - (names.empty() ? 0 : 1))) {
        header.notes.push_back({Note::Topic::Layout, fmt::format("line {} taken as a title: {}", title.line->number,
                                                                 inQuotes(trimmed(title.line->text)))});
    }
}

std::string unnamedColumn(std::size_t mode)
{
    return fmt::format("mode{}", mode + 1);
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

std::size_t askedColumn(const Names& names, std::size_t width, std::string_view asked)
{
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

bool countsFromZero(std::span<const std::string_view> names)
{
    names = names.subspan(names.front().empty() ? 1 : 0);
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (names[i] != std::to_string(i)) {
            return false;
        }
    }
    return names.size() >= 2;
}

} // namespace tenscope
