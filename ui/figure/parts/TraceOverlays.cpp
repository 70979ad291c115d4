#include "ui/figure/parts/TraceOverlays.h"

#include "ui/figure/QtText.h"
#include "ui/figure/parts/Labels.h"

#include <QPainter>

namespace tenscope::ui {
namespace {

QColor overlayColor(Overlay overlay, const Surface& surface)
{
    const bool light = surface.background == Background::Light;
    switch (overlay) {
    case Overlay::Centers: return light ? 0x0b84c9 : 0xff9d5c;
    case Overlay::Clipped: return light ? 0x00a33c : 0xff2e88;
    default: return surface.ink();
    }
}

void paintMark(QPainter& painter, const Surface& surface, Overlay overlay, const QRectF& area, bool alongRows)
{
    QColor color = overlayColor(overlay, surface);
    const QPointF middle = area.center();
    const qreal reach = std::clamp(std::min(area.width(), area.height()) * 0.25, 1.2, 4.0);
    // In a large cell, the middle belongs to the number.
    const QPointF corner = reach < 4 ? middle : area.topRight() + QPointF(-5, 5);
    painter.setPen(QPen(color, overlay == Overlay::Clipped ? 1.5 : 1));
    painter.setBrush(Qt::NoBrush);
    switch (overlay) {
    case Overlay::Centers:
        painter.drawLine(alongRows ? QLineF(area.left(), middle.y(), area.right(), middle.y())
                                   : QLineF(middle.x(), area.top(), middle.x(), area.bottom()));
        color.setAlpha(34);
        painter.fillRect(area, color);
        break;
    case Overlay::Clipped: painter.drawRect(area.adjusted(0.75, 0.75, -0.75, -0.75)); break;
    case Overlay::Overwritten:
        painter.setPen(QPen(Qt::black, 0.6));
        painter.setBrush(Qt::white);
        painter.drawEllipse(corner, std::min(reach, 3.0), std::min(reach, 3.0));
        break;
    case Overlay::Dropped:
        painter.drawLine(middle - QPointF(reach, reach), middle + QPointF(reach, reach));
        painter.drawLine(middle - QPointF(reach, -reach), middle + QPointF(reach, -reach));
        break;
    }
}

void paintLegend(QPainter& painter, const FigureLayout& layout, const Marks& marks)
{
    static constexpr std::array kMeanings{"center ± spread", "clipped", "overwritten", "dropped 0"};
    const qreal y = layout.legendRow(0);
    painter.setFont(layout.surface.font());
    if (marks.tooMany) {
        painter.setPen(layout.surface.faintInk());
        drawLabel(painter, {layout.plot.center().x(), y}, Qt::AlignCenter,
                  QStringLiteral("Too many marks to draw: zoom in, or pick a slice"));
        return;
    }
    const auto textOf = [](Overlay overlay) { return toQt(kMeanings[static_cast<std::size_t>(overlay)]); };
    const auto widthOf = [&](Overlay overlay) {
        return QFontMetricsF(painter.font()).horizontalAdvance(textOf(overlay)) + 36;
    };
    qreal x = layout.plot.center().x() + 8;
    for (const Overlay overlay : marks.overlays) {
        x -= widthOf(overlay) / 2;
    }
    x = std::max(x, 8.0);
    for (const Overlay overlay : marks.overlays) {
        paintMark(painter, layout.surface, overlay, {x, y - 6, 14, 12}, true);
        painter.setPen(layout.surface.faintInk());
        drawLabel(painter, {x + 19, y}, Qt::AlignLeft | Qt::AlignVCenter, textOf(overlay));
        x += widthOf(overlay);
    }
}

void paintMarks(QPainter& painter, const FigureLayout& layout, const Marks& marks, bool centers)
{
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    if (!centers) {
        paintLegend(painter, layout, marks);
    }
    // SVG has no clipping in Qt 6.4, so what can be cut beforehand is.
    painter.setClipRect(layout.plot);
    for (const Mark& mark : marks.marks) {
        const QRectF area = layout.toSurface({mark.rows[0], mark.rows[1]}, {mark.columns[0], mark.columns[1]});
        if ((mark.overlay == Overlay::Centers) == centers && area.adjusted(-1, -1, 1, 1).intersects(layout.plot)) {
            paintMark(painter, layout.surface, mark.overlay, centers ? area & layout.plot : area, mark.alongRows);
        }
    }
    painter.restore();
}

} // namespace

void paintCenters(QPainter& painter, const FigureLayout& layout, const Marks& marks)
{
    paintMarks(painter, layout, marks, true);
}

void paintOverlays(QPainter& painter, const FigureLayout& layout, const Marks& marks)
{
    paintMarks(painter, layout, marks, false);
}

} // namespace tenscope::ui
