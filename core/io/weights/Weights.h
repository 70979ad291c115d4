#pragma once

#include "core/io/Formats.h"

namespace tenscope {

// The checkpoints of neural networks. docs/formats.md has the rules.

bool startsAsTorch(std::string_view start);
EntryTrailer readTorch(ByteSource& source, const ReadOptions& options, EntrySink& sink, const Context& context);

bool startsAsGguf(std::string_view start);
EntryTrailer readGguf(ByteSource& source, const ReadOptions& options, EntrySink& sink, const Context& context);

bool startsAsShardIndex(std::string_view start);
EntryTrailer readShardIndex(ByteSource& source, const ReadOptions& options, EntrySink& sink, const Context& context);

} // namespace tenscope
