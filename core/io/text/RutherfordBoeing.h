#pragma once

#include "core/io/Formats.h"

// Rutherford-Boeing and its forerunner Harwell-Boeing: compressed columns in Fortran's fixed fields.
namespace tenscope {

bool startsAsRutherfordBoeing(std::string_view start);
EntryTrailer readRutherfordBoeing(ByteSource& source, const ReadOptions& options, EntrySink& sink,
                                  const Context& context);

} // namespace tenscope
