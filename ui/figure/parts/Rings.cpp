#include "ui/figure/parts/Rings.h"

#include <QPainter>

namespace tenscope::ui {

void paintRings(QPainter& painter, const Surface& surface, const QRectF& whole, const QRectF& plot, const Frame& frame,
                std::span<const RareSpot> spots)
{
    constexpr qreal kLeastSide = 15;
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
        QRectF ring({}, (marks.size() + QSizeF(7, 7)).expandedTo({kLeastSide, kLeastSide}));
        ring.moveCenter(marks.center());
        const bool hasOwnColor = spot.kind == RareKind::Difference || spot.kind == RareKind::NonFinite;
        const QColor plain = spot.kind == RareKind::BrokenGroup ? QColor(0xff2e88) : surface.ink();
        for (const QPen& pen :
             {QPen(surface.paper(), 4), QPen(hasOwnColor ? QColor::fromRgba(frame.palette[spot.shade]) : plain, 2)}) {
            painter.setPen(pen);
            painter.drawRoundedRect(ring, kLeastSide / 2, kLeastSide / 2);
        }
    }
    painter.restore();
}

} // namespace tenscope::ui
