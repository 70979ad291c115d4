#include "ui/figure/parts/FigureLayout.h"

#include "ui/figure/QtText.h"

#include <QFontMetricsF>

#include <algorithm>
#include <cmath>

namespace tenscope::ui {
namespace {

/// Labels may take up to `most`, and are elided beyond that.
qreal widestLabel(const Plane& plane, std::size_t mode, qreal most)
{
    const auto widthOf = [](std::string_view text) {
        return std::ceil(QFontMetricsF(figureFont()).horizontalAdvance(toQt(text)));
    };
    if (mode == plane.shape.order()) {
        return widthOf("-0.00e-00"); // The values of a stem plot.
    }
    std::string label = formatCount(toUser(plane.rangeOf(mode).end - 1));
    std::ranges::replace_if(label, [](char letter) { return letter != ','; }, '0');
    const LabelsPtr labels = plane.labelsOf(mode);
    if (!labels) {
        return widthOf(label);
    }
    // The label with the most letters need not be the widest. That shows where there are few, so the first are
    // measured.
    qreal widest = widthOf(labels->longest());
    for (std::size_t index = 0; index < std::min<std::size_t>(labels->size(), 32) && widest < most; ++index) {
        widest = std::max(widest, widthOf((*labels)[index]));
    }
    return std::max(widthOf(label), std::min(widest + 6, std::floor(most)));
}

} // namespace

FigureLayout::FigureLayout(const Surface& target, const Plane& plane, const Viewport& shown, Trim trim)
    : surface(target), viewport(shown), rowLabelWidth(widestLabel(plane, plane.rowMode, target.size.width() / 6)),
      columnLabelWidth(widestLabel(plane, plane.columnMode, target.size.height() / 5)),
      slantDepth(plane.labelsOf(plane.columnMode) ? std::max(std::ceil(columnLabelWidth * 0.71) - 6, 0.0) : 0),
      profileDepth(trim.profiles ? kProfileDepth : 0), legendRows(trim.legendRows)
{
    const QMarginsF margins(std::max(rowLabelWidth + 42, slantDepth + 14),
                            surface.headingHeight() + 10 + profileDepth + (trim.twin ? kCaptionHeight : 0),
                            std::max(surface.colorBarWidth(), (columnLabelWidth / 2) + 4) + profileDepth,
                            52 + (legendRows * kCaptionHeight) + slantDepth);
    const qreal ratio = surface.pixelRatio;
    const auto pixels = [&](qreal length) { return std::clamp(static_cast<int>(length * ratio), 1, kMaxPictureSide); };
    const QPoint corner(pixels(margins.left()), pixels(margins.top()));
    const qreal width = surface.size.width() - margins.left() - margins.right();
    const qreal gap = std::min(columnLabelWidth + 8, width / 6);
    const PixelSize most{pixels(trim.twin ? (width - gap) / 2 : width),
                         pixels(surface.size.height() - margins.top() - margins.bottom())};
    plotPixels = viewport.sizeWithin(most);
    twinOffset = trim.twin ? (plotPixels.width + pixels(gap)) / ratio : 0;
    const QPoint centering((most.width - plotPixels.width) / (trim.twin ? 1 : 2),
                           (most.height - plotPixels.height) / 2);
    room = {QPointF(corner) / ratio, QSizeF(most.width, most.height) / ratio};
    plot = {QPointF(corner + centering) / ratio, QSizeF(plotPixels.width, plotPixels.height) / ratio};
}

bool FigureLayout::canShow(const Labels& labels, const Surface& surface)
{
    constexpr qreal kLeastReadable = 66;
    return std::min(surface.size.width() / 6, surface.size.height() / 5) >=
           std::min(QFontMetricsF(figureFont()).horizontalAdvance(toQt(labels.longest())) + 6, kLeastReadable);
}

FigureLayout FigureLayout::ofTwin() const
{
    FigureLayout twin = *this;
    twin.plot.translate(twinOffset, 0);
    return twin;
}

QRectF FigureLayout::overviewRoom() const
{
    const qreal side = surface.headingHeight() + profileDepth - 12;
    return {trimmedPlot().right() + 16, plot.top() - side - 14, side, side};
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
