#pragma once

#include "core/recipe/Recipe.h"

#include <QString>

namespace tenscope::ui {

struct Sample {
    QString title;
    Recipe recipe;
};

/// Generated tensors for a first look, each of which shows another side of the program.
std::vector<Sample> samples();

} // namespace tenscope::ui
