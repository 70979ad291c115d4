#pragma once

#include "core/render/Frame.h"
#include "ui/figure/FigureLayout.h"

#include <QImage>

class QPainter;

namespace tenscope::ui {

/// The frame's pixels, in eight bits each.
QImage imageOf(const Frame& frame);

/// The data within the plot. Once cells are large enough, they are set apart and carry their numbers. If the layout
/// has another viewport than the frame, the frame is moved and scaled to its place in that.
void paintCells(QPainter& painter, const FigureLayout& layout, const Frame& frame);

} // namespace tenscope::ui
