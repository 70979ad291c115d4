#include "ui/figure/FigureLayout.h"

#include "ui/figure/QtText.h"

#include <QFontMetricsF>

#include <algorithm>
#include <cmath>

namespace tenscope::ui {
namespace {

qreal widestLabel(IndexRange range)
{
    std::string label = formatCount(toUser(range.end - 1));
    std::ranges::replace_if(label, [](char letter) { return letter != ','; }, '0');
    return std::ceil(QFontMetricsF(figureFont()).horizontalAdvance(toQt(label)));
}

} // namespace

FigureLayout::FigureLayout(const Surface& target, const Plane& plane, const Viewport& shown, bool withLegend)
    : surface(target), viewport(shown), rowLabelWidth(widestLabel(plane.rows())),
      columnLabelWidth(widestLabel(plane.columns()))
{
    const QMarginsF margins(rowLabelWidth + 42, kHeadingHeight + 10, kColorBarWidth, withLegend ? 70 : 52);
    const qreal ratio = surface.pixelRatio;
    const auto pixels = [&](qreal length) { return std::clamp(static_cast<int>(length * ratio), 1, kMaxPictureSide); };
    const QPoint corner(pixels(margins.left()), pixels(margins.top()));
    const PixelSize most{pixels(surface.size.width() - margins.left() - margins.right()),
                         pixels(surface.size.height() - margins.top() - margins.bottom())};
    plotPixels = viewport.sizeWithin(most);
    const QPoint centering((most.width - plotPixels.width) / 2, (most.height - plotPixels.height) / 2);
    room = {QPointF(corner) / ratio, QSizeF(most.width, most.height) / ratio};
    plot = {QPointF(corner + centering) / ratio, QSizeF(plotPixels.width, plotPixels.height) / ratio};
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
