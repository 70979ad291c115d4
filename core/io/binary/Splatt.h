#pragma once

#include "core/io/Formats.h"

// SPLATT's binary coordinate form. docs/formats.md has the layout.
namespace tenscope {

bool startsAsSplatt(std::string_view start);
EntryTrailer readSplatt(ByteSource& source, const ReadOptions& options, EntrySink& sink, const Context& context);
std::vector<Note> writeSplatt(const SparseTensor& tensor, ByteSink& out, const Context& context);

} // namespace tenscope
