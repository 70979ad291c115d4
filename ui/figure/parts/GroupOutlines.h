#pragma once

#include "core/render/view/Plane.h"
#include "ui/figure/Surface.h"

#include <QRectF>

class QPainter;

namespace tenscope::ui {

/// Outlines the groups of a plane, of which `plot` shows the viewport.
void paintGroupOutlines(QPainter& painter, const Surface& surface, const QRectF& plot, const Plane& plane,
                        const Viewport& viewport);

} // namespace tenscope::ui
