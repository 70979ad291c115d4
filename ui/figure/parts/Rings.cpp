#include "ui/figure/parts/Rings.h"

#include <QPainter>

namespace tenscope::ui {

void paintRings(QPainter& painter, const Surface& surface, const QRectF& whole, const QRectF& plot, const Frame& frame,
                std::span<const RareSpot> spots)
{
    // Paper is read from closer, and its figures are small.
    const qreal scale = surface.isPrint ? 0.6 : 1;
    const qreal leastSide = 19 * scale;
    const QTransform toSurface = QTransform::fromTranslate(whole.left(), whole.top())
                                     .scale(whole.width() / frame.shades.cols, whole.height() / frame.shades.rows);
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setBrush(Qt::NoBrush);
    for (const RareSpot& spot : spots) {
        const QRectF marks =
            toSurface.mapRect(QRectF(spot.pixels.x, spot.pixels.y, spot.pixels.width, spot.pixels.height)) & plot;
        if (marks.isEmpty()) {
            continue;
        }
        QRectF ring({}, (marks.size() + (QSizeF(11, 11) * scale)).expandedTo({leastSide, leastSide}));
        ring.moveCenter(marks.center());
        const bool hasOwnColor = spot.kind == RareKind::Difference || spot.kind == RareKind::NonFinite;
        // The halo sets the ring off from a busy picture.
        for (const QPen& pen :
             {QPen(surface.paper(), 7 * scale),
              QPen(hasOwnColor ? QColor::fromRgba(frame.palette[spot.shade]) : surface.ink(), 2.5 * scale)}) {
            painter.setPen(pen);
            painter.drawRoundedRect(ring, leastSide / 2, leastSide / 2);
        }
    }
    painter.restore();
}

} // namespace tenscope::ui
