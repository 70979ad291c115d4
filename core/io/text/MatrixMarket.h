#pragma once

#include "core/io/Formats.h"

// Matrix Market, and its form for tensors of any order. docs/formats.md has the rules.
namespace tenscope {

bool startsAsMatrixMarket(std::string_view start);
EntryTrailer readMatrixMarket(ByteSource& source, const ReadOptions& options, EntrySink& sink, const Context& context);
std::vector<Note> writeMtx(const EntryLines& lines, ByteSink& out);
std::vector<Note> writeTtx(const EntryLines& lines, ByteSink& out);

/// Only what both TACO and SciPy read: always the field `real`, and a vector as a matrix of one column.
std::vector<Note> writeForTaco(const EntryLines& lines, ByteSink& out);

} // namespace tenscope
