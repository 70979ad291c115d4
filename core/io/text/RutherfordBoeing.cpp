#include "core/io/text/RutherfordBoeing.h"

#include "core/io/binary/ArrayAudit.h"
#include "core/io/text/FortranFields.h"
#include "core/io/text/TextBody.h"
#include "core/platform/SpillFile.h"
#include "core/tensor/build/EntryFeed.h"

#include <fmt/format.h>

namespace tenscope {
namespace {

constexpr std::uint64_t kTypeLine = 3;
constexpr std::uint64_t kFormatLine = 4;

struct BoeingHeader {
    ValueKind kind = ValueKind::Real;
    Symmetry symmetry = Symmetry::General;
    Shape shape;
    std::uint64_t count = 0;
    /// Of the pointers, the row indices and the values.
    std::vector<std::string> formats;
};

bool isTypeLine(std::string_view line)
{
    const std::string lower = lowercased(line);
    const auto parts = words(lower);
    return parts.size() >= 4 && parts[0].size() == 3 && parts[0].find_first_of("ricpq") == 0 &&
           parts[0].find_first_of("urszh", 1) == 1 && parts[0].find_first_of("ae", 2) == 2 &&
           std::ranges::all_of(std::span(parts).subspan(1, 3), [](auto part) { return parseWhole(part).has_value(); });
}

std::vector<std::string> bracketedGroups(std::string_view line)
{
    std::vector<std::string> groups;
    int depth = 0;
    for (const char letter : line) {
        if (letter == '(' && depth++ == 0) {
            groups.emplace_back();
        }
        if (depth > 0) {
            groups.back() += letter;
            depth -= letter == ')' ? 1 : 0;
        }
    }
    return groups;
}

BoeingHeader readBoeingHeader(LineCursor& lines)
{
    const auto next = [&] {
        const auto line = lines.next();
        if (!line) {
            throw InputError(0, "the file ends within its header");
        }
        return std::string(*line);
    };
    next(); // The title.
    const std::string lineCounts = next();
    const std::string type = lowercased(next());
    if (!isTypeLine(type)) {
        throw InputError(kTypeLine, "expected a type such as RUA and three counts, but found " + inQuotes(type));
    }
    const auto parts = words(type);
    const std::string_view code = parts[0];
    if (code[2] == 'e') {
        throw InputError(kTypeLine, "this is an elemental file, which lists finite elements and no assembled matrix");
    }
    using enum ValueKind;
    using enum Symmetry;
    BoeingHeader header{
        std::array{Real, Integer, Complex, Pattern, Pattern}[std::string_view("ricpq").find(code[0])],
        std::array{General, General, Symmetric, SkewSymmetric, Hermitian}[std::string_view("urszh").find(code[1])],
        shapeOnLine({parseWhole(parts[1]).value_or(0), parseWhole(parts[2]).value_or(0)}, kTypeLine),
        parseWhole(parts[3]).value_or(0), bracketedGroups(next())};
    if (header.symmetry != General && header.shape[0] != header.shape[1]) {
        throw InputError(kTypeLine,
                         "only a square matrix can be mirrored, and the shape is " + header.shape.toString());
    }
    header.formats.resize(3);
    // A fifth line tells of right-hand sides, if the second counts any lines for them.
    if (const auto counts = words(lineCounts); counts.size() > 4 && parseWhole(counts[4]) != 0) {
        next();
    }
    return header;
}

Column<std::uint64_t> readPointers(LineCursor& lines, const BoeingHeader& header, const Context& context)
{
    const std::uint64_t count = header.shape[1] + 1;
    requireRoomForColumns(context, (8.0 * static_cast<double>(count)) + (20.0 * static_cast<double>(header.count)),
                          fmt::format("the {} and {} that line 3 declares", counted(count - 1, "column", "columns"),
                                      counted(header.count, "entry", "entries")));
    auto pointers = Column<std::uint64_t>::ofSize(count, context.spill);
    FortranFields fields(lines, header.formats[0], kFormatLine, count, "column pointers");
    std::uint64_t last = 1;
    for (std::uint64_t column = 0; column < count; ++column) {
        const std::uint64_t pointer = fields.nextWhole();
        if (pointer < last || (column == 0 && pointer != 1) || (column + 1 == count && pointer != header.count + 1)) {
            throw InputError(lines.number(), fmt::format("the column pointers must rise from 1 to {}, but one is {}",
                                                         header.count + 1, pointer));
        }
        pointers.data()[column] = pointer - 1;
        last = pointer;
    }
    return pointers;
}

Column<Index> readRowIndices(LineCursor& lines, const BoeingHeader& header, const Context& context)
{
    auto rows = Column<Index>::ofSize(header.count, context.spill);
    FortranFields fields(lines, header.formats[1], kFormatLine, header.count, "row indices");
    for (std::uint64_t i = 0; i < header.count; ++i) {
        const std::uint64_t row = fields.nextWhole();
        if (row == 0 || row > header.shape[0]) {
            throw InputError(lines.number(), fmt::format("row {} lies outside 1 to {}", row, header.shape[0]));
        }
        rows.data()[i] = static_cast<Index>(row - 1);
    }
    return rows;
}

} // namespace

bool startsAsRutherfordBoeing(std::string_view start)
{
    const auto lines = split(start.substr(0, 1024), "\n");
    return lines.size() >= kFormatLine && isTypeLine(lines[kTypeLine - 1]) && lines[kFormatLine - 1].starts_with('(');
}

EntryTrailer readRutherfordBoeing(ByteSource& source, const ReadOptions& /*options*/, EntrySink& sink,
                                  const Context& context)
{
    LineReader reader(source);
    LineCursor lines(reader);
    const BoeingHeader header = readBoeingHeader(lines);
    const Column<std::uint64_t> pointers = readPointers(lines, header, context);
    const Column<Index> rows = readRowIndices(lines, header, context);

    const bool complex = header.kind == ValueKind::Complex;
    std::optional<FortranFields> values;
    if (header.kind != ValueKind::Pattern && header.count > 0) {
        values.emplace(lines, header.formats[2], kFormatLine, header.count * (complex ? 2 : 1), "values");
    }
    EntryFeed feed(sink, {2, complex, header.symmetry}, context);
    ArrayAudit audit;
    std::vector<double> asWritten;
    for (std::uint64_t column = 0; column < header.shape[1]; ++column) {
        asWritten.clear();
        for (std::uint64_t i = pointers.data()[column]; i < pointers.data()[column + 1]; ++i) {
            const double real = values ? values->nextReal() : 1;
            const double imaginary = values && complex ? values->nextReal() : 0;
            feed.add(std::array{rows.data()[i], static_cast<Index>(column)}.data(), real, imaginary);
            asWritten.push_back(rows.data()[i] + 1.0);
        }
        audit.checkRow("rows", pointers.data()[column], asWritten, header.shape[0] + 1);
    }
    feed.flush();
    return {.info = {header.shape, header.kind}, .format = "rb", .arrayFaults = audit.faults()};
}

} // namespace tenscope
