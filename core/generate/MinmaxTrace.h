#pragma once

#include "core/generate/Generators.h"

namespace tenscope {

std::shared_ptr<const Trace> traceMinmax(const GeneratorRequest& request);

} // namespace tenscope
