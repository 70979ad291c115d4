#include "ui/figure/parts/FigureLayout.h"

#include <algorithm>
#include <cmath>

namespace tenscope::ui {
FigureLayout::FigureLayout(Surface target, const Plane& plane, const Viewport& shown, const PlotTrim& around)
    : surface(std::move(target)), viewport(shown), trim(around)
{
    viewport.squareCells = viewport.squareCells && !(trim.isStretched && shown == plane.visible({}));
    const QMarginsF margins = trim.margins();
    const qreal ratio = surface.pixelRatio;
    const auto pixels = [&](qreal length) { return std::clamp(static_cast<int>(length * ratio), 1, kMaxPictureSide); };
    const QPoint corner(pixels(margins.left()), pixels(margins.top()));
    const qreal width = surface.size.width() - margins.left() - margins.right();
    const qreal gap = std::min(20.0, width / 6);
    const PixelSize most{pixels(trim.twin ? (width - gap) / 2 : width),
                         pixels(surface.size.height() - margins.top() - margins.bottom())};
    plotPixels = viewport.sizeWithin(most);
    twinOffset = trim.twin ? (plotPixels.width + pixels(gap)) / ratio : 0;
    const QPoint centering((most.width - plotPixels.width) / (trim.twin ? 1 : 2),
                           (most.height - plotPixels.height) / 2);
    room = {QPointF(corner) / ratio, QSizeF(most.width, most.height) / ratio};
    plot = {QPointF(corner + centering) / ratio, QSizeF(plotPixels.width, plotPixels.height) / ratio};
}

FigureLayout FigureLayout::ofTwin() const
{
    FigureLayout twin = *this;
    twin.plot.translate(twinOffset, 0);
    return twin;
}

QRectF FigureLayout::overviewRoom() const
{
    const qreal side = trim.headingHeight + trim.topDepth() - 14;
    return {trimmedPlot().right() + 12, plot.top() - side - 10, side, side};
}

QPointF FigureLayout::toSurface(QPointF point) const
{
    return plot.topLeft() + QPointF(viewport.columns.shareOf(point.x()) * plot.width(),
                                    viewport.rows.shareOf(point.y()) * plot.height());
}

QPointF FigureLayout::toPlane(QPointF position) const
{
    const QPointF offset = position - plot.topLeft();
    return {viewport.columns.at(offset.x() / plot.width()), viewport.rows.at(offset.y() / plot.height())};
}

QRectF FigureLayout::toSurface(Interval rows, Interval columns) const
{
    return {toSurface(QPointF(columns.begin, rows.begin)), toSurface(QPointF(columns.end, rows.end))};
}

} // namespace tenscope::ui
