#pragma once

#include "ui/figure/parts/FigureLayout.h"
#include "ui/figure/scenes/Scene.h"

class QPainter;

// The window and the export both draw with these, so what is exported is what was on screen.
namespace tenscope::ui {

/// The frame that fills the plot of a single picture, with all that stands around it. An `earlier` frame lends its
/// overview.
FramePtr frameFor(const SceneRequest& request, const FramePtr& earlier, const Context& context);

/// The layout that shows a frame at a viewport, which need not be its own.
FigureLayout layoutFor(const Surface& surface, const Frame& frame, const Viewport& viewport);

/// Paper, heading, data, axes and color bar.
void paintFigure(QPainter& painter, const FigureLayout& layout, const Frame& frame, const QString& title);

} // namespace tenscope::ui
