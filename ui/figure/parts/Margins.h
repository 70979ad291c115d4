#pragma once

#include "core/render/Frame.h"
#include "ui/figure/parts/FigureLayout.h"

class QPainter;

// What stands around a single picture's plot, besides its axes and color bar.
namespace tenscope::ui {

/// The profiles along the top and the right, below a line that says what they show.
void paintEdgeProfiles(QPainter& painter, const FigureLayout& layout, const Frame& frame);

/// The readout for a position on one of them; empty elsewhere.
QString describeEdgeAt(const FigureLayout& layout, const Frame& frame, QPointF position);

/// The whole plane in small, with the viewport outlined. It lies beside the plot, where it hides no entry.
void paintOverview(QPainter& painter, const FigureLayout& layout, const Frame& frame);

} // namespace tenscope::ui
