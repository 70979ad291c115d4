#pragma once

#include "core/io/ReadOptions.h"
#include "core/io/bytes/ByteSource.h"
#include "core/io/text/EntryWriter.h"
#include "core/platform/OutputFile.h"
#include "core/tensor/build/EntrySink.h"

#include <span>

namespace tenscope {

struct TextSample;

/// A row of the table of file formats. File dialogs, `--format`, `--to` and the help are derived from it.
struct Format {
    /// Formats of one family have the same read options.
    enum class Family : std::uint8_t {
        Columns,     ///< Coordinate text that may have a header row: `base`, `value`, `header` and `skip` apply.
        Coordinates, ///< Other coordinate text: `base` applies.
        Grid,        ///< `header` and `skip` apply.
        OtherText,
        Binary,
        Bundle, ///< Binary, with named arrays: `member` applies.
    };

    std::string_view name;
    std::string_view help;
    Family family;
    /// The usual ones, between blanks. When writing, the first format that has a name's extension is picked.
    std::string_view extensions;
    /// Whether a file that starts with these bytes is one. Null where only `--format` picks it.
    bool (*recognizes)(std::string_view start);
    EntryTrailer (*read)(ByteSource&, const ReadOptions&, EntrySink&, const Context&);
    /// A format that is written has one of these two. One that is written line by line can take a stream.
    LinesWriter writeLines;
    std::vector<Note> (*writeWhole)(const SparseTensor&, ByteSink&, const Context&) = nullptr;

    /// For text without a signature: whether the start of a file looks like it. The first that does is taken.
    bool (*resembles)(const TextSample&) = nullptr;
    /// The first version of the recipe format that knows it.
    int since = 1;

    bool isWritable() const { return writeLines != nullptr || writeWhole != nullptr; }
    /// Returns notes on what the format could not hold.
    std::vector<Note> write(const SparseTensor& tensor, ByteSink& out, const Context& context) const
    {
        return writeLines != nullptr ? writeTensorWith(writeLines, tensor, out, context)
                                     : writeWhole(tensor, out, context);
    }

    bool isText() const { return family < Family::Binary; }
    bool hasColumns() const { return family == Family::Columns || family == Family::Grid; }
    bool hasMembers() const { return family == Family::Bundle || name == "octave"; }
    bool hasBase() const { return family <= Family::Coordinates; }
};

/// In the order in which they are offered.
std::span<const Format> formats();

/// Those that can be written.
std::vector<Format> writableFormats();

/// The format of that name, or without one, of this content. Throws an InputError that names the content if it is
/// known not to be readable.
const Format& formatOf(ByteSource& content, std::string_view name = {});

} // namespace tenscope
