#pragma once

#include "core/base/OutputFile.h"
#include "core/io/ByteSource.h"
#include "core/io/ReadOptions.h"
#include "core/tensor/EntrySink.h"

#include <span>

namespace tenscope {

/// A row of the table of file formats. File dialogs, `--format` and the help are derived from it.
struct Format {
    std::string_view name;
    std::string_view help;
    /// Picks the format when writing. Empty for another way to read the same files.
    std::string_view extension;
    /// Whether a file that starts with these bytes is one. Null where only `--format` picks it.
    bool (*recognizes)(std::string_view start);
    EntryTrailer (*read)(ByteSource&, const ReadOptions&, EntrySink&, const Context&);
    /// Returns notes on what the format could not hold. Null if there is no extension.
    std::vector<Note> (*write)(const SparseTensor&, ByteSink&, const Context&);
};

/// In the order in which they are asked whether they recognize a file.
std::span<const Format> formats();

/// The format of this content. Throws an InputError that names the content if it is known not to be readable.
const Format& recognizeFormat(ByteSource& source);

} // namespace tenscope
