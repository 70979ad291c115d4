#pragma once

#include "core/generate/Generators.h"

// The rows of the table of generators, each from the file of its name. docs/generators.md defines them.
namespace tenscope {

Generator minmaxGenerator();
Generator uniformGenerator();
Generator bernoulliGenerator();
Generator bandedGenerator();
Generator blocksGenerator();
Generator nOfMGenerator();
Generator powerLawGenerator();
Generator kroneckerGenerator();
Generator permutationGenerator();
Generator imageGenerator();
Generator likeGenerator();

} // namespace tenscope
