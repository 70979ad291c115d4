#include "core/io/text/DenseText.h"

#include "core/base/Pipeline.h"
#include "core/io/text/TextBody.h"
#include "core/io/text/TnsHeader.h"

#include <fmt/core.h>

namespace tenscope {
namespace {

struct ValueChunk {
    TextChunk text;
    std::vector<double> values;
};

void parseValues(ValueChunk& chunk, const ValueLines& layout)
{
    chunk.values.clear();

    std::vector<std::string_view> fields;
    std::string_view text = chunk.text.text;
    for (std::uint64_t line = chunk.text.firstLine; !text.empty(); ++line) {
        const std::size_t length = text.find('\n');
        splitFields(text.substr(0, length), line, layout.dialect.separator, fields);
        text.remove_prefix(length + 1);
        if (!fields.empty() && layout.width != 0 && fields.size() != layout.skipped + layout.width) {
            throw InputError(line,
                             fmt::format("expected {}, as in the first row, but found {}",
                                         counted(layout.skipped + layout.width, "field", "fields"), fields.size()));
        }
        for (std::size_t i = layout.skipped; i < fields.size(); ++i) {
            chunk.values.push_back(requireValue(fields[i], layout.dialect, line));
        }
    }
}

} // namespace

std::uint64_t readValueLines(LineReader& reader, const ValueLines& lines, DenseArraySink& array, std::size_t chunkBytes,
                             const Context& context)
{
    std::uint64_t count = 0;
    std::uint64_t bytes = 0;
    const auto fetch = [&](ValueChunk& chunk) {
        context.reportProgress(reader.progress().value_or(0));
        return reader.nextChunk(chunk.text, chunkBytes);
    };
    const auto deliver = [&](const ValueChunk& chunk) {
        count += chunk.values.size();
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
    return count;
}

EntryTrailer readGrid(ByteSource& source, const ReadOptions& options, EntrySink& sink, const Context& context)
{
    LineReader reader(source);
    const TnsHeader header = readTnsHeader(reader, TnsVariant::Grid, {});
    const std::size_t skipped = header.layout.has(LineLayout::Role::RowNumber) ? 1 : 0;
    const std::size_t width = header.layout.roles.size() - skipped;
    DenseArraySink array({kMaxModeSize, width}, Fastest::Last, sink);
    array.begin({.order = 2});
    const std::uint64_t count =
        readValueLines(reader, {header.layout.dialect, width, skipped}, array, options.chunkBytes, context);
    return {.info = {{count / width, width}}, .format = "dense", .notes = header.notes};
}

} // namespace tenscope
