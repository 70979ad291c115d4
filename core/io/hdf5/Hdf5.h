#pragma once

#include "core/io/Formats.h"

namespace tenscope {

// HDF5, and the formats that lie in it: AnnData, 10x, Binsparse and MAT 7.3. docs/formats.md has the rules.

bool startsAsHdf5(std::string_view start);
EntryTrailer readHdf5(ByteSource& source, const ReadOptions& options, EntrySink& sink, const Context& context);

std::vector<Note> writeBinsparse(const SparseTensor& tensor, ByteSink& out, const Context& context);

} // namespace tenscope
