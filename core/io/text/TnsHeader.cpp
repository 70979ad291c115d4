#include "core/io/text/TnsHeader.h"

#include "core/io/text/Columns.h"
#include "core/io/text/MatrixMarket.h"

#include <fmt/format.h>

#include <span>

namespace tenscope {
namespace {

using Rows = std::span<const Row>;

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
    } else if (variant != Grid && variant != Weighted) {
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

/// Between tabs, an empty field looks like more blanks, and would shift those after it. It shows where all rows have
/// equally many tabs, but not their fields in the same places.
void refuseTabGaps(Rows rows)
{
    const auto gapsOf = [](const Row& row) {
        std::vector<bool> gaps;
        std::ranges::transform(split(row.line->text, "\t"), std::back_inserter(gaps), &std::string_view::empty);
        return gaps;
    };
    const auto isTabbed = [&](const Row& row) {
        return row.separator == ' ' && row.line->text.find(' ') == std::string::npos &&
               gapsOf(row).size() == gapsOf(rows[0]).size();
    };
    if (!std::ranges::all_of(rows, isTabbed)) {
        return;
    }
    for (const Row& row : rows) {
        // Of two such rows, the one whose gap comes first is at fault.
        if (const auto gaps = gapsOf(row); gaps != gapsOf(rows[0])) {
            throw InputError((gaps > gapsOf(rows[0]) ? row : rows[0]).line->number,
                             "a field between tabs is empty, so a value is missing");
        }
    }
}

void noteUncertainPoints(Rows rows, TnsHeader& header)
{
    const auto anyField = [&](const auto& holds) {
        return std::ranges::any_of(rows, [&](const Row& row) { return std::ranges::any_of(row.fields, holds); });
    };
    const Dialect& dialect = header.layout.dialect;
    if (dialect.separator == ';' && !dialect.decimalComma && anyField(mayGroupThousands) &&
        !anyField(hasDecimalPoint)) {
        header.notes.push_back(
            {Note::Topic::Values, "points taken for decimal points, though all of them could group thousands"});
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
            {Note::Topic::Layout, "read as a vector; if the lines are the edges of a graph, use --format edges"});
    } else if (width > kUnusualOrder) {
        header.notes.push_back(
            {Note::Topic::Layout, fmt::format("read as a tensor of order {}{}", width - 1, kGridHint)});
    }
}

void settleOrder(const Row& first, TnsHeader& header)
{
    const auto order = static_cast<std::size_t>(std::ranges::count(header.layout.roles, LineLayout::Role::Index));
    const std::string_view hint = header.layout.mayBeGrid ? kGridHint : "";
    if (header.variant == TnsVariant::Grid ? !header.layout.has(LineLayout::Role::Value) : order == 0) {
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

} // namespace

TnsHeader readTnsHeader(LineReader& reader, TnsVariant variant, const ReadOptions& options)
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
        text = takeText(rows, options, header);
        takeShape(rows, header);
    }

    const std::size_t width =
        header.shape ? header.shape->order() + (variant == TnsVariant::Pattern ? 0 : 1) : widthOf(rows);
    header.layout.dialect = dialectOf(rows);
    refuseTabGaps(rows);
    noteUncertainPoints(rows, header);
    assignColumns(text, rows, width, options, header);
    header.layout.mayBeGrid = variant == TnsVariant::Detected && !header.shape && !header.valueNamed;
    header.layout.maySkip = header.columnsNamed;

    settleOrder(rows.empty() ? sample.back() : rows[0], header);
    if (header.layout.mayBeGrid) {
        suggestFormats(rows, header);
    }
    reader.skipTo(rows.empty() ? sample.back().line->number + 1 : rows[0].line->number);
    return header;
}

} // namespace tenscope
