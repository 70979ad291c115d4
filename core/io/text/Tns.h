#pragma once

#include "core/io/Formats.h"
#include "core/io/text/TnsHeader.h"

// Reading coordinate text: one entry per line, the indices and then the value. docs/formats.md has the rules.
namespace tenscope {

/// Reads the entries after a header, which may be another format's.
EntryTrailer readTnsBody(LineReader& reader, TnsHeader header, const ReadOptions& options, EntrySink& sink,
                         const Context& context);

template <TnsVariant Variant>
EntryTrailer readTnsAs(ByteSource& source, const ReadOptions& options, EntrySink& sink, const Context& context)
{
    LineReader reader(source);
    return readTnsBody(reader, readTnsHeader(reader, Variant, options), options, sink, context);
}

} // namespace tenscope
