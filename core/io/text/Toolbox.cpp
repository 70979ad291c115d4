#include "core/io/text/Toolbox.h"

#include "core/io/text/DenseText.h"
#include "core/io/text/TextBody.h"
#include "core/io/text/Tns.h"

#include <fmt/format.h>

namespace tenscope {
namespace {

/// The word that names the kind, if a line with the order follows it. Without that line, "Matrix" is only a title.
std::string kindOfToolbox(std::string_view start)
{
    MemorySource source(start);
    LineReader reader(source);
    const std::vector<Row> rows = peekRows(reader, 2);
    if (rows.empty()) {
        return {};
    }
    const std::string word = lowercased(words(rows[0].fields[0]).empty() ? "" : words(rows[0].fields[0])[0]);
    const bool hasOrder = rows.size() == 2 && rows[1].wholeNumbers().size() == 1;
    return word == "sptensor" || (rows[0].fields.size() == 1 && hasOrder) ? word : "";
}

/// Takes the next line, which must have this many whole numbers.
std::vector<std::uint64_t> takeNumbers(LineReader& reader, std::uint64_t count, std::string_view what,
                                       std::uint64_t& line)
{
    const std::vector<Row> rows = peekRows(reader, 1);
    if (rows.empty()) {
        throw InputError(0, fmt::format("the file ends before {}", what));
    }
    line = rows[0].line->number;
    std::vector<std::uint64_t> numbers = rows[0].wholeNumbers();
    if (numbers.empty() || numbers.size() != count) {
        throw InputError(line, fmt::format("expected {}, but found {}", what, inQuotes(trimmed(rows[0].line->text))));
    }
    reader.skipTo(line + 1);
    return numbers;
}

Dialect dialectAhead(LineReader& reader)
{
    return dialectOf(peekRows(reader, kSampleRows));
}

EntryTrailer readSparseBody(LineReader& reader, const Shape& shape, const ReadOptions& options, EntrySink& sink,
                            const Context& context)
{
    TnsHeader header{.variant = TnsVariant::SizeLines, .shape = shape};
    std::uint64_t line = 0;
    const std::uint64_t count = takeNumbers(reader, 1, "the number of entries", line)[0];
    header.declared = {count, line};
    header.layout.dialect = dialectAhead(reader);
    header.layout.roles.assign(shape.order(), LineLayout::Role::Index);
    header.layout.roles.push_back(LineLayout::Role::Value);
    header.layout.allowed.resize(shape.order());
    EntryTrailer trailer = readTnsBody(reader, std::move(header), options, sink, context);
    trailer.format = "sptensor";
    return trailer;
}

} // namespace

bool startsAsSptensor(std::string_view start)
{
    return kindOfToolbox(start) == "sptensor";
}

bool startsAsDenseToolbox(std::string_view start)
{
    const std::string kind = kindOfToolbox(start);
    return kind == "tensor" || kind == "matrix" || kind == "ktensor" || kind == "ttensor";
}

EntryTrailer readToolbox(ByteSource& source, const ReadOptions& options, EntrySink& sink, const Context& context)
{
    LineReader reader(source);
    const std::vector<Row> first = peekRows(reader, 1);
    std::uint64_t line = first.empty() ? 0 : first[0].line->number;
    std::string heading;
    for (const std::string_view field : first.empty() ? std::vector<std::string_view>() : first[0].fields) {
        heading.append(heading.empty() ? "" : " ").append(lowercased(field));
    }
    if (heading == "ktensor" || heading == "ttensor") {
        throw InputError(line, fmt::format("a {} is a model made of factor matrices, and no list of entries; export "
                                           "full() of it instead",
                                           heading));
    }
    const std::vector<std::string_view> headings{"sptensor", "sptensor indices-start-at-zero",
                                                 "sptensor indices-start-at-one", "tensor", "matrix"};
    if (std::ranges::count(headings, heading) == 0) {
        throw InputError(line, unknownName("Tensor Toolbox heading", heading, headings));
    }
    reader.skipTo(line + 1);
    const std::uint64_t order = takeNumbers(reader, 1, "the order", line)[0];
    const auto sizes = takeNumbers(reader, order, counted(order, "size", "sizes"), line);
    const Shape shape = shapeOnLine(sizes, line);

    if (heading.starts_with("sptensor")) {
        ReadOptions told = options;
        if (told.base.empty() && heading != "sptensor") {
            told.base.push_back(heading.ends_with("zero") ? 0 : 1);
        }
        return readSparseBody(reader, shape, told, sink, context);
    }
    DenseArraySink array(shape, heading == "matrix" ? Fastest::Last : Fastest::First, sink);
    array.begin({.order = shape.order()});
    const std::uint64_t cells = array.valueCount();
    const std::uint64_t count =
        readValueLines(reader, {.dialect = dialectAhead(reader), .most = cells}, array, options.chunkBytes, context)
            .count;
    if (count < cells) {
        throw InputError(line, fmt::format("the shape has {}, but only {} found; the file may be cut short",
                                           counted(cells, "value", "values"), formatCount(count)));
    }
    EntryTrailer trailer{.info = {shape}, .format = "toolbox"};
    if (heading == "matrix") {
        noteOrderOfValues(shape, Fastest::Last, "row by row as pyttb and GenTen write them", "MATLAB writes them",
                          trailer.notes);
    }
    return trailer;
}

} // namespace tenscope
