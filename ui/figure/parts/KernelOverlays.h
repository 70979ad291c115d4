#pragma once

#include "core/render/Frame.h"
#include "ui/figure/parts/FigureLayout.h"

class QPainter;

namespace tenscope::ui {

/// A frame's blocks, broken groups or parts over the plot, and what they come to in the last row of the legend.
void paintKernelOverlay(QPainter& painter, const FigureLayout& layout, const Frame& frame);

} // namespace tenscope::ui
