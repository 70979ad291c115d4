#pragma once

#include "core/io/Formats.h"

// Named dense arrays after a JSON header that says where each lies.
namespace tenscope {

bool startsAsSafetensors(std::string_view start);
EntryTrailer readSafetensors(ByteSource& source, const ReadOptions& options, EntrySink& sink, const Context& context);

} // namespace tenscope
