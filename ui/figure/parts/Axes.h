#pragma once

#include "core/render/Frame.h"
#include "ui/figure/parts/FigureLayout.h"

class QPainter;

namespace tenscope::ui {

/// The border, the ticks and the names of the two modes. All of it lies outside the plot, so it hides no entry.
void paintAxes(QPainter& painter, const FigureLayout& layout, const Frame& frame, bool withRows = true);

} // namespace tenscope::ui
