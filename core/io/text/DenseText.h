#pragma once

#include "core/io/DenseArraySink.h"
#include "core/io/Formats.h"
#include "core/io/text/Fields.h"

// Text that lists a dense array's values, several to a line.
namespace tenscope {

/// How the values stand on their lines.
struct ValueLines {
    Dialect dialect = {};
    /// How many each line has; 0 for any number.
    std::size_t width = 0;
    /// Fields before them, such as the row's name.
    std::size_t skipped = 0;
    /// More values than this are an error.
    std::uint64_t most = kMaxDenseCells;
};

/// Parses the rest of the file on all threads, and returns the number of values. The array must have begun.
std::uint64_t readValueLines(LineReader& reader, const ValueLines& lines, DenseArraySink& array, std::size_t chunkBytes,
                             const Context& context);

/// A matrix with one row to a line, as savetxt and spreadsheets write it.
EntryTrailer readGrid(ByteSource& source, const ReadOptions& options, EntrySink& sink, const Context& context);

} // namespace tenscope
