#pragma once

#include "core/io/Formats.h"

// The text files of Tensor Toolbox, pyttb and GenTen: a word for the kind, the order, the sizes, and the content.
namespace tenscope {

bool startsAsSptensor(std::string_view start);

/// Also for the models, so that they are refused for what they are.
bool startsAsDenseToolbox(std::string_view start);

EntryTrailer readToolbox(ByteSource& source, const ReadOptions& options, EntrySink& sink, const Context& context);

} // namespace tenscope
