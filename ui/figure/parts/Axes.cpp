#include "ui/figure/parts/Axes.h"

#include "ui/figure/QtText.h"
#include "ui/figure/parts/Labels.h"
#include "ui/figure/parts/Ticks.h"

#include <QPainter>

namespace tenscope::ui {
namespace {

constexpr qreal kTickLength = 4;

/// An index's label if it has one, and else its number.
QString tickText(const QPainter& painter, const LabelsPtr& labels, std::uint64_t index, qreal width)
{
    if (!labels || (*labels)[index].empty()) {
        return toQt(formatCount(toUser(index)));
    }
    return QFontMetricsF(painter.font()).elidedText(toQt((*labels)[index]), Qt::ElideMiddle, width);
}

void paintRowAxis(QPainter& painter, const FigureLayout& layout, const QString& name, const LabelsPtr& labels)
{
    const QRectF& plot = layout.plot;
    const Interval visible = layout.viewport.rows;
    for (const std::uint64_t index : indexTicks(visible, (labels ? 16 : 36) * visible.length() / plot.height())) {
        const qreal y = layout.toSurface(QPointF(0, static_cast<double>(index) + 0.5)).y();
        painter.fillRect(QRectF(plot.left() - 1 - kTickLength, std::floor(y), kTickLength, 1), layout.surface.rule());
        painter.setPen(layout.surface.faintInk());
        drawLabel(painter, {plot.left() - kTickLength - 5, y}, Qt::AlignRight | Qt::AlignVCenter,
                  tickText(painter, labels, index, layout.rowLabelWidth));
    }
    painter.setPen(layout.surface.ink());
    drawUpright(painter, {plot.left() - layout.rowLabelWidth - 25, plot.center().y()}, layout.room.height(), name);
}

void paintColumnAxis(QPainter& painter, const FigureLayout& layout, const QString& name, const LabelsPtr& labels)
{
    const QRectF& plot = layout.plot;
    const Interval visible = layout.viewport.columns;
    const qreal spacing = labels ? 21 : (layout.columnLabelWidth * 1.4) + 18;
    for (const std::uint64_t index : indexTicks(visible, spacing * visible.length() / plot.width())) {
        const qreal x = layout.toSurface(QPointF(static_cast<double>(index) + 0.5, 0)).x();
        painter.fillRect(QRectF(std::floor(x), plot.bottom() + 1, 1, kTickLength), layout.surface.rule());
        painter.save();
        painter.setPen(layout.surface.faintInk());
        painter.translate(x, plot.bottom() + kTickLength + (labels ? 6 : 3));
        painter.rotate(labels ? -45 : 0);
        drawLabel(painter, {}, labels ? Qt::AlignRight | Qt::AlignVCenter : Qt::AlignHCenter | Qt::AlignTop,
                  tickText(painter, labels, index, layout.columnLabelWidth));
        painter.restore();
    }
    painter.setPen(layout.surface.ink());
    drawLabel(painter, {plot.center().x(), plot.bottom() + 26 + layout.slantDepth}, Qt::AlignHCenter | Qt::AlignTop,
              QFontMetricsF(painter.font()).elidedText(name, Qt::ElideRight, layout.room.width()));
}

} // namespace

void paintAxes(QPainter& painter, const FigureLayout& layout, const Frame& frame, bool withRows)
{
    const Plane& plane = frame.grid.plane();
    painter.setFont(figureFont());
    if (withRows && plane.rowMode < plane.shape.order()) {
        paintRowAxis(painter, layout, toQt(frame.tensor->modeName(plane.rowMode)), plane.labelsOf(plane.rowMode));
    }
    if (plane.columnMode < plane.shape.order()) {
        paintColumnAxis(painter, layout, toQt(frame.tensor->modeName(plane.columnMode)),
                        plane.labelsOf(plane.columnMode));
    }
    drawBorder(painter, layout.plot, layout.surface.rule());
}

} // namespace tenscope::ui
