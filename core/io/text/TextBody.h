#pragma once

#include "core/io/text/ChunkParser.h"
#include "core/tensor/build/EntrySink.h"

namespace tenscope {

/// What a text file's body showed about itself. Its first and last lines may yet turn out to be no entries.
struct BodyFacts {
    LineMap lines;
    /// Of the first entry alone, and of all the others.
    Extents first;
    Extents others;
    double firstValue = 0;
    /// As the sink got it.
    std::vector<Index> lastCoordinate;
    double lastValue = 0;
    std::uint64_t lineOfLimit = 0;
    std::uint64_t lineOfRounding = 0;

    std::uint64_t count() const { return lines.entries(); }
};

/// How many entries a header announces, and on which line. A body with more or fewer is an InputError.
struct DeclaredCount {
    std::uint64_t count;
    std::uint64_t line;
};

/// The parallel reader that all coordinate text shares. It cuts the rest of the file into chunks and counts their
/// lines, borrows that much space from the sink, and parses the chunks straight into it on all threads.
/// The reader must stand at the first entry, and the sink must have begun.
BodyFacts readBody(LineReader& reader, const LineLayout& layout, const std::optional<DeclaredCount>& declared,
                   EntrySink& sink, std::size_t chunkBytes, const Context& context);

/// Throws an InputError if so much text is too much for so few entries.
void refuseIdleText(std::uint64_t bytes, std::uint64_t entries, std::uint64_t line);

/// Says so if an integer was rounded.
void noteRounding(const BodyFacts& body, std::vector<Note>& notes);

/// A shape from a header's numbers. What is wrong with it is reported as a fault of that line.
Shape shapeOnLine(std::vector<std::uint64_t> sizes, std::uint64_t line);

} // namespace tenscope
