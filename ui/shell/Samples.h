#pragma once

#include "core/recipe/Recipe.h"

#include <QString>

namespace tenscope::ui {

struct Sample {
    QString title;
    /// What it shows of the program, in a line.
    QString point;
    Recipe recipe;
};

/// Generated tensors that look like real data. Each opens on the view that shows another side of the program.
std::vector<Sample> samples();

} // namespace tenscope::ui
