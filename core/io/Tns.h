#pragma once

#include "core/io/Formats.h"

// Coordinate text: one entry per line, the indices and then the value. docs/formats.md has the rules.
namespace tenscope {

EntryTrailer readTns(ByteSource& source, const ReadOptions& options, EntrySink& sink, const Context& context);
EntryTrailer readPlainTns(ByteSource& source, const ReadOptions& options, EntrySink& sink, const Context& context);
std::vector<Note> writeTns(const SparseTensor& tensor, ByteSink& out, const Context& context);

} // namespace tenscope
