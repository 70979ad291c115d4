#pragma once

#include "core/lab/bias/BiasReport.h"
#include "ui/figure/Surface.h"

class QPainter;

namespace tenscope::ui {

/// The color of A's curves, and of B's.
QColor sideColor(const Surface& surface, std::size_t side);

/// One plot of a study, with its title and its axes, within `room`.
void paintBiasPlot(QPainter& painter, const Surface& surface, const QRectF& room, const BiasPlot& plot);

} // namespace tenscope::ui
