#pragma once

#include "core/io/Formats.h"

// A zip archive of NumPy arrays: the parts of one sparse tensor, or dense arrays of which one is picked.
namespace tenscope {

bool startsAsNpz(std::string_view start);
EntryTrailer readNpz(ByteSource& source, const ReadOptions& options, EntrySink& sink, const Context& context);

/// A matrix as SciPy's COO, and any other order as pydata/sparse's.
std::vector<Note> writeNpz(const SparseTensor& tensor, ByteSink& out, const Context& context);

} // namespace tenscope
