#pragma once

#include "core/recipe/Recipe.h"

namespace tenscope {

/// The shell command that draws a recipe to `output`, with `moreFlags` for what no recipe holds. A generator, or a
/// panel with choices of its own, is first saved as a recipe in a temporary folder. Every word is quoted as a POSIX
/// shell needs it.
std::string commandFor(const Recipe& recipe, const std::string& output, const std::vector<std::string>& moreFlags = {});

} // namespace tenscope
