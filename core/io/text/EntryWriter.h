#pragma once

#include "core/base/Context.h"
#include "core/platform/OutputFile.h"
#include "core/tensor/Entries.h"
#include "core/tensor/ReadReport.h"
#include "core/tensor/SparseTensor.h"

namespace tenscope {

/// What follows the indices on a line. ColumnAndReal puts an index 1 before the value, which makes a vector a matrix.
enum class ValueFields : std::uint8_t { None, Real, Complex, ColumnAndReal };

/// One line per entry, formatted on all threads: indices from 1,  the shortest digits that read back
/// exactly, and whole numbers without an exponent.
void writeEntryLines(const EntryBatch& entries, ValueFields fields, ByteSink& out, const Context& context,
                     char separator = ' ');

/// What a writer of coordinate text needs of a tensor, whether its entries are in memory or not.
struct EntryLines {
    const TensorInfo& info;
    std::uint64_t count;
    std::function<void(ValueFields, char separator)> write;
    /// Whether the entries alone would read back as another tensor. It may be asked once they are written.
    std::function<bool()> needsShapeLine;
    /// In place of `write`, for a writer that spells the entries itself.
    std::function<void(const std::function<void(const EntryBatch&)>&)> forEachBatch = {};
};

using LinesWriter = std::vector<Note> (*)(const EntryLines&, ByteSink&);

std::vector<Note> writeTensorWith(LinesWriter writer, const SparseTensor& tensor, ByteSink& out,
                                  const Context& context);

} // namespace tenscope
