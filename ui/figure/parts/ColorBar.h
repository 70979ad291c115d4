#pragma once

#include "core/render/Frame.h"
#include "ui/figure/parts/FigureLayout.h"

class QPainter;

namespace tenscope::ui {

/// The key to a frame's colors, right of the plot: a ramp for each sign, pointed where numbers lie beyond its end, and
/// a swatch for each mark that occurs.
void paintColorBar(QPainter& painter, const Surface& surface, const QRectF& plot, const Frame& frame);

} // namespace tenscope::ui
