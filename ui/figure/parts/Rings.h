#pragma once

#include "core/render/RareMarks.h"
#include "ui/figure/Surface.h"

class QPainter;

namespace tenscope::ui {

/// Circles the rare marks of a frame whose pixels lie at `whole`, as far as they are within `plot`. The rings may reach
/// beyond the plot, so that a mark at its edge stands out like any other.
void paintRings(QPainter& painter, const Surface& surface, const QRectF& whole, const QRectF& plot, const Frame& frame,
                std::span<const RareSpot> spots);

} // namespace tenscope::ui
