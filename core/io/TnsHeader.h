#pragma once

#include "core/io/ChunkParser.h"
#include "core/tensor/ReadReport.h"
#include "core/tensor/SparseTensor.h"

namespace tenscope {

/// How much of coordinate text may be something other than entries.
enum class TnsVariant : std::uint8_t {
    Detected, ///< Titles, headers and a shape line are recognized.
    Plain,    ///< Every line is an entry.
};

/// What stands before the entries of coordinate text, and how they are laid out.
struct TnsHeader {
    /// Its `allowed` has the right length, and is left for the reader to fill.
    LineLayout layout;
    std::vector<ModeInfo> modes;
    std::optional<Shape> shape;
    std::optional<std::uint64_t> count;
    std::uint64_t countLine = 0;
    std::vector<Note> notes;
};

/// Reads up to the first entry.
TnsHeader readTnsHeader(LineReader& reader, TnsVariant variant);

} // namespace tenscope
