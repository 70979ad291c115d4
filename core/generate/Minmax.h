#pragma once

#include "core/generate/Generators.h"

namespace tenscope {

/// The game-tree tensors of TACO's array programming benchmarks: clustered indices in each mode but the last, and a
/// run of values along the last. docs/generators.md defines it.
Generator minmaxGenerator();

} // namespace tenscope
