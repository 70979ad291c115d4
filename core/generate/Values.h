#pragma once

#include "core/generate/Generators.h"

// For generators that only choose cells, and have no values of their own.
namespace tenscope {

/// The generator's own parameters, followed by those that choose its values.
std::vector<Parameter> withValueParameters(std::vector<Parameter> own);

/// A trailer that gives the entries their values. A random value is keyed by its cell, so it stays while others come
/// and go.
EntryTrailer trailerWithValues(const GeneratorRequest& request);

} // namespace tenscope
