#pragma once

#include "core/io/DenseArraySink.h"
#include "core/io/Formats.h"
#include "core/io/text/ChunkParser.h"

// Text that lists a dense array's values, several to a line.
namespace tenscope {

/// How the values stand on their lines.
struct ValueLines {
    Dialect dialect = {};
    /// Of each line's fields: Value or Skipped. Without any, a line may have any number of values.
    std::vector<LineLayout::Role> roles = {};
    /// More values than this are an error.
    std::uint64_t most = kMaxDenseCells;
};

struct ValuesRead {
    std::uint64_t count = 0;
    /// The first row of bare separators that has values after it; or 0.
    std::uint64_t lineOfGap = 0;
};

/// Parses the rest of the file on all threads. The array must have begun.
ValuesRead readValueLines(LineReader& reader, const ValueLines& lines, DenseArraySink& array, std::size_t chunkBytes,
                          const Context& context);

/// A matrix with one row to a line, as savetxt and spreadsheets write it.
EntryTrailer readGrid(ByteSource& source, const ReadOptions& options, EntrySink& sink, const Context& context);

} // namespace tenscope
