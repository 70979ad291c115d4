#pragma once

#include "ui/figure/parts/FigureLayout.h"
#include "ui/figure/scenes/Scene.h"

class QPainter;

namespace tenscope::ui {

// The canvas paints the single picture's frame with these, so that it can move the frame while the next is being made.

/// The layout that shows a frame at a viewport, which need not be its own.
FigureLayout layoutFor(const Surface& surface, const Frame& frame, const Viewport& viewport);

/// Paper, heading, data, axes and color bar.
void paintFigure(QPainter& painter, const FigureLayout& layout, const Frame& frame, const QString& title);

} // namespace tenscope::ui
