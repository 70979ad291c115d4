#pragma once

#include "core/recipe/Recipe.h"

namespace tenscope {

// The keys `view` and `figure` of a recipe's JSON. Modes and indices count from 1, whatever the user's numbering.

void addViewAndFigure(const Recipe& recipe, Json& json);

/// What the JSON leaves out stays as it is in `recipe`.
void readViewAndFigure(const Json& json, Recipe& recipe);

} // namespace tenscope
