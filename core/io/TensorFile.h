#pragma once

#include "core/io/Formats.h"
#include "core/tensor/build/EntryStream.h"
#include "core/tensor/build/TensorBuilder.h"

#include <filesystem>

// Reading and writing whole files. The path "-" is standard input or output. Errors name the file.
namespace tenscope {

/// Recognizes the format by content, looks inside wrappers, and takes labels from the files beside it.
/// Entries that do not fit the budget go to `overflow`, or are a LimitError.
ReadResult readTensor(const std::filesystem::path& path, const ReadOptions& options = {}, const Context& context = {},
                      const Overflow& overflow = {});
ReadResult readTensor(ByteSource& source, const ReadOptions& options = {}, const Context& context = {});

bool namesGzip(const std::filesystem::path& path);

/// The format of that name; without one, the one that the extension picks, before any .gz. Throws a UsageError if
/// there is none.
const Format& formatForWriting(const std::filesystem::path& path, std::string_view name = {});

/// The file appears whole or not at all. Returns notes on what its format could not hold.
std::vector<Note> writeTensor(const SparseTensor& tensor, const std::filesystem::path& path,
                              const Context& context = {}, std::string_view format = {});

} // namespace tenscope
