#include "ui/figure/parts/GroupOutlines.h"

#include "core/render/Outlines.h"

#include <QPainter>

namespace tenscope::ui {

void paintGroupOutlines(QPainter& painter, const Surface& surface, const QRectF& plot, const Plane& plane,
                        const Viewport& viewport)
{
    const qreal ratio = surface.pixelRatio;
    const qreal width = std::max(std::round(ratio * (surface.isPrint ? 0.7 : 1)), 1.0) / ratio;
    // Far outside the plot, a coordinate would overflow the painter.
    const auto placeOf = [ratio](std::uint64_t index, Interval visible, qreal begin, qreal length) {
        return begin +
               (std::round(std::clamp(visible.shareOf(static_cast<double>(index)), -1.0, 2.0) * length * ratio) /
                ratio);
    };
    const QColor ink = surface.background == Background::Light ? QColor(0xd92b4b) : QColor(0xff6b81);
    QColor tint = ink;
    tint.setAlphaF(0.13F);
    QColor faint = ink;
    faint.setAlphaF(0.5F); // A thin separator lies under its line, and must show through.
    const auto fill = [&](const QRectF& area, const QColor& color) {
        if (const QRectF inside = area & plot; !inside.isEmpty()) {
            painter.fillRect(inside, color);
        }
    };
    const std::vector<Outline> outlines = outlinesIn(plane, viewport, {qRound(plot.width()), qRound(plot.height())});
    // A close grid of borders would drown the entries.
    const qreal pitch = (plot.width() + plot.height()) / static_cast<qreal>(outlines.size() + 2);
    QColor borders = ink;
    borders.setAlphaF(static_cast<float>(std::clamp(pitch / 40, 0.15, 1.0)));
    for (const Outline& outline : outlines) {
        const QRectF box(QPointF(placeOf(outline.columns.begin, viewport.columns, plot.left(), plot.width()),
                                 placeOf(outline.rows.begin, viewport.rows, plot.top(), plot.height())),
                         QPointF(placeOf(outline.columns.end, viewport.columns, plot.left(), plot.width()),
                                 placeOf(outline.rows.end, viewport.rows, plot.top(), plot.height())));
        const QRectF top(box.left(), box.top() - width, box.width(), width);
        const QRectF left(box.left() - width, box.top() - width, width, box.height() + width);
        switch (outline.kind) {
        case Outline::Kind::RowBorder: fill(top, borders); break;
        case Outline::Kind::ColumnBorder: fill(left, borders); break;
        case Outline::Kind::Separator:
            fill(box, tint);
            fill(box.width() > box.height() ? top : left, faint);
            break;
        case Outline::Kind::Box:
            for (const QRectF& side : {top, left, top.translated(0, box.height()), left.translated(box.width(), 0)}) {
                fill(side, ink);
            }
        }
    }
}

} // namespace tenscope::ui
