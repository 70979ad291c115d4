#pragma once

#include "core/source/Source.h"

namespace tenscope {

/// One version of a tensor that another program has sent under a name. Versions count from 1.
Source sentSource(std::string name, std::uint64_t version, ReadResult tensor);

/// Makes a tensor in another program.
using SentFunction = std::function<ReadResult(const Settings& settings, std::uint64_t seed, const Context& context)>;

/// A function of another program, which is tuned like a generator.
Source sentFunctionSource(std::string name, std::vector<Parameter> parameters, SentFunction function);

} // namespace tenscope
