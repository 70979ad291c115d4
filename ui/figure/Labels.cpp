#include "ui/figure/Labels.h"

#include <QPainter>

namespace tenscope::ui {

void drawLabel(QPainter& painter, QPointF anchor, Qt::Alignment alignment, const QString& text)
{
    painter.drawText(QRectF(anchor, QSizeF(0, 0)), static_cast<int>(alignment) | Qt::TextDontClip | Qt::TextSingleLine,
                     text);
}

void drawUpright(QPainter& painter, QPointF center, qreal length, const QString& text)
{
    painter.save();
    painter.translate(center.toPoint());
    painter.rotate(-90);
    drawLabel(painter, {}, Qt::AlignCenter, QFontMetricsF(painter.font()).elidedText(text, Qt::ElideRight, length));
    painter.restore();
}

} // namespace tenscope::ui
