#pragma once

#include "core/io/Formats.h"

// The Deep Learning Matrix Collection's CSR patterns, in three lines: sizes and count, row offsets, columns.
namespace tenscope {

bool startsAsSmtx(std::string_view start);
EntryTrailer readSmtx(ByteSource& source, const ReadOptions& options, EntrySink& sink, const Context& context);

} // namespace tenscope
