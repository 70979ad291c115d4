#pragma once

#include "core/io/Formats.h"

// Writing coordinate text, in each of its layouts.
namespace tenscope {

std::vector<Note> writeTns(const SparseTensor& tensor, ByteSink& out, const Context& context);
std::vector<Note> writeOrderAndSizes(const SparseTensor& tensor, ByteSink& out, const Context& context);
std::vector<Note> writeExtended(const SparseTensor& tensor, ByteSink& out, const Context& context);
std::vector<Note> writeSizesAndCount(const SparseTensor& tensor, ByteSink& out, const Context& context);
std::vector<Note> writeSptensor(const SparseTensor& tensor, ByteSink& out, const Context& context);
std::vector<Note> writeCsv(const SparseTensor& tensor, ByteSink& out, const Context& context);

} // namespace tenscope
