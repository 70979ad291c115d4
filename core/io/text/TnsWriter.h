#pragma once

#include "core/io/Formats.h"

// Writing coordinate text, in each of its layouts.
namespace tenscope {

std::vector<Note> writeTns(const EntryLines& lines, ByteSink& out);
std::vector<Note> writeOrderAndSizes(const EntryLines& lines, ByteSink& out);
std::vector<Note> writeExtended(const EntryLines& lines, ByteSink& out);
std::vector<Note> writeSizesAndCount(const EntryLines& lines, ByteSink& out);
std::vector<Note> writeSptensor(const EntryLines& lines, ByteSink& out);
std::vector<Note> writeCsv(const EntryLines& lines, ByteSink& out);

} // namespace tenscope
