#include "core/io/text/DenseText.h"

#include "core/base/Pipeline.h"
#include "core/io/text/TextBody.h"
#include "core/io/text/TnsHeader.h"

#include <fmt/format.h>

namespace tenscope {
namespace {

struct ValueChunk {
    TextChunk text;
    std::vector<double> values;
    std::uint64_t firstEmptyRow = 0;
    std::uint64_t lastValueLine = 0;
};

void parseValues(ValueChunk& chunk, const ValueLines& layout)
{
    chunk.values.clear();
    chunk.firstEmptyRow = chunk.lastValueLine = 0;

    std::vector<std::string_view> fields;
    std::string_view text = chunk.text.text;
    for (std::uint64_t line = chunk.text.firstLine; !text.empty(); ++line) {
        const std::size_t length = text.find('\n');
        splitFields(text.substr(0, length), line, layout.dialect.separator, fields);
        if (fields.empty() && chunk.firstEmptyRow == 0 && text.find_first_of(",;") == 0) {
            chunk.firstEmptyRow = line;
        }
        text.remove_prefix(length + 1);
        if (!fields.empty() && !layout.roles.empty() && fields.size() != layout.roles.size()) {
            throw InputError(line, fmt::format("expected {}, as in the first row, but found {}",
                                               counted(layout.roles.size(), "field", "fields"), fields.size()));
        }
        for (std::size_t i = 0; i < fields.size(); ++i) {
            if (layout.roles.empty() || layout.roles[i] == LineLayout::Role::Value) {
                chunk.values.push_back(requireValue(fields[i], layout.dialect, line));
                chunk.lastValueLine = line;
            }
        }
    }
}

} // namespace

ValuesRead readValueLines(LineReader& reader, const ValueLines& lines, DenseArraySink& array, std::size_t chunkBytes,
                          const Context& context)
{
    std::uint64_t count = 0;
    std::uint64_t bytes = 0;
    std::uint64_t firstEmptyRow = 0;
    std::uint64_t lastValueLine = 0;
    const auto fetch = [&](ValueChunk& chunk) {
        context.reportProgress(reader.progress().value_or(0));
        return reader.nextChunk(chunk.text, chunkBytes);
    };
    const auto deliver = [&](const ValueChunk& chunk) {
        count += chunk.values.size();
        firstEmptyRow = firstEmptyRow != 0 ? firstEmptyRow : chunk.firstEmptyRow;
        lastValueLine = std::max(lastValueLine, chunk.lastValueLine);
        bytes += chunk.text.text.size();
        if (count > lines.most) {
            throw InputError(0, fmt::format("there are more than the {} that the shape has room for",
                                            counted(lines.most, "value", "values")));
        }
        refuseIdleText(bytes, count, chunk.text.firstLine);
        std::ranges::copy(chunk.values, array.lend(chunk.values.size()).values);
        array.accept(chunk.values.size());
    };
    runPipeline<ValueChunk>(context, fetch, [&](ValueChunk& chunk) { parseValues(chunk, lines); }, deliver);
    return {count, firstEmptyRow < lastValueLine ? firstEmptyRow : 0};
}

EntryTrailer readGrid(ByteSource& source, const ReadOptions& options, EntrySink& sink, const Context& context)
{
    LineReader reader(source);
    const TnsHeader header = readTnsHeader(reader, TnsVariant::Grid, options);
    const auto width = static_cast<std::uint64_t>(std::ranges::count(header.layout.roles, LineLayout::Role::Value));
    DenseArraySink array({kMaxModeSize, width}, Fastest::Last, sink);
    array.begin({.order = 2});
    const ValuesRead read =
        readValueLines(reader, {header.layout.dialect, header.layout.roles}, array, options.chunkBytes, context);
    EntryTrailer trailer{.info = {{read.count / width, width}}, .format = "dense", .notes = header.notes};
    if (read.lineOfGap != 0) {
        trailer.notes.push_back(
            {Note::Topic::Layout,
             fmt::format("empty rows are left out, first on line {}, so those below move up", read.lineOfGap)});
    }
    return trailer;
}

} // namespace tenscope
