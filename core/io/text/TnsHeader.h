#pragma once

#include "core/io/ReadOptions.h"
#include "core/io/text/TextBody.h"
#include "core/tensor/ReadReport.h"
#include "core/tensor/SparseTensor.h"

namespace tenscope {

/// How much of coordinate text may be something other than entries.
enum class TnsVariant : std::uint8_t {
    Detected,      ///< Titles, headers and a shape line are recognized.
    Plain,         ///< Every line is an entry.
    SizeLines,     ///< It must start with a line `N` or `N nnz`, and one of N sizes.
    SizesAndCount, ///< It must start with a line of the sizes and the count.
    Pattern,       ///< Entries have no values.
    Weighted,      ///< Edges with weights: titles and a header row are recognized, but no sizes.
    Grid,          ///< There are no indices: all fields are values, but for the rows' names.
};

/// What stands before the entries of coordinate text, and how they are laid out.
struct TnsHeader {
    TnsVariant variant = TnsVariant::Detected;
    /// Its `allowed` has the right length, and is left for the reader to fill.
    LineLayout layout = {};
    /// A header row or the user says what the columns are.
    bool columnsNamed = false;
    bool valueNamed = false;
    std::vector<ModeInfo> modes = {};
    std::optional<Shape> shape = {};
    std::optional<DeclaredCount> declared = {};
    std::vector<Note> notes = {};
};

/// Reads up to the first entry.
TnsHeader readTnsHeader(LineReader& reader, TnsVariant variant, const ReadOptions& options);

} // namespace tenscope
