#pragma once

#include "core/base/Context.h"
#include "core/base/OutputFile.h"
#include "core/tensor/Entries.h"

namespace tenscope {

/// What follows the indices on a line.
enum class ValueFields : std::uint8_t { None, Real, Complex };

/// One line per entry, formatted on all threads: indices from 1,  the shortest digits that read back
/// exactly, and whole numbers without an exponent.
void writeEntryLines(const EntryBatch& entries, ValueFields fields, ByteSink& out, const Context& context,
                     char separator = ' ');

} // namespace tenscope
