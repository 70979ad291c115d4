#pragma once

#include "core/base/Context.h"
#include "core/io/Members.h"
#include "core/io/ReadOptions.h"
#include "core/io/text/LineReader.h"

#include <filesystem>

namespace tenscope {

/// Up to `count` lines of a text file from the line `first` on, inside its wrappers, printable and cut to a length that
/// can be shown. Fewer or none, and no error, where the file is binary, damaged, or cannot be read a second time.
std::vector<TextLine> previewLines(const std::filesystem::path& path, const ReadOptions& options, std::uint64_t first,
                                   std::size_t count, const Context& context = {});

/// The arrays or files in an archive or a folder. None for any other file.
std::vector<Member> membersOf(const std::filesystem::path& path, const Context& context = {});

} // namespace tenscope
