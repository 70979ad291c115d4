#include "ui/figure/parts/Labels.h"

#include <QPainter>

namespace tenscope::ui {

void drawLabel(QPainter& painter, QPointF anchor, Qt::Alignment alignment, const QString& text)
{
    painter.drawText(QRectF(anchor, QSizeF(0, 0)), static_cast<int>(alignment) | Qt::TextDontClip | Qt::TextSingleLine,
                     text);
}

void drawHeading(QPainter& painter, const Surface& surface, QPointF above, const QString& title, const QString& details,
                 std::optional<qreal> rightEnd)
{
    constexpr qreal kMargin = 8;
    if (!surface.heading) {
        return;
    }
    const auto line = [&](qreal rise, const QString& text) {
        const qreal right = rightEnd.value_or(surface.size.width()) - kMargin;
        const QFontMetricsF metrics(painter.font());
        const QString shown = metrics.elidedText(text, Qt::ElideMiddle, right - kMargin);
        drawLabel(painter, {std::min(above.x() - 1, right - metrics.horizontalAdvance(shown)), above.y() - rise},
                  Qt::AlignLeft | Qt::AlignBottom, shown);
    };
    painter.setPen(surface.ink());
    painter.setFont(surface.font(14, QFont::DemiBold));
    line(details.isEmpty() ? 6 : 22, title);
    painter.setPen(surface.faintInk());
    painter.setFont(surface.font());
    line(5, details);
}

void drawShortHeading(QPainter& painter, const Surface& surface, QPointF above, const QString& title,
                      const QString& details, qreal rightEnd)
{
    constexpr qreal kMargin = 8;
    constexpr qreal kGap = 12;
    const qreal room = rightEnd - (2 * kMargin);
    const QString rest = QFontMetricsF(surface.font()).elidedText(details, Qt::ElideLeft, room * 0.75);
    const qreal restWidth = rest.isEmpty() ? 0 : surface.widthOf(rest) + kGap;
    painter.setFont(surface.font(13, QFont::DemiBold));
    const QFontMetricsF metrics(painter.font());
    const QString first = metrics.elidedText(title, Qt::ElideMiddle, room - restWidth);
    const qreal firstWidth = metrics.horizontalAdvance(first);
    const QPointF start(std::min(above.x() - 1, rightEnd - kMargin - firstWidth - restWidth), above.y() - 7);
    painter.setPen(surface.ink());
    painter.drawText(start, first);
    painter.setFont(surface.font());
    painter.setPen(surface.faintInk());
    painter.drawText(start + QPointF(first.isEmpty() ? 0 : firstWidth + kGap, 0), rest);
}

void drawBorder(QPainter& painter, const QRectF& inside, const QColor& color)
{
    const QRectF outer = inside.adjusted(-1, -1, 1, 1);
    painter.fillRect(QRectF(outer.left(), outer.top(), outer.width(), 1), color);
    painter.fillRect(QRectF(outer.left(), inside.bottom(), outer.width(), 1), color);
    painter.fillRect(QRectF(outer.left(), outer.top(), 1, outer.height()), color);
    painter.fillRect(QRectF(inside.right(), outer.top(), 1, outer.height()), color);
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
