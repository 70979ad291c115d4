#include "ui/figure/parts/Margins.h"

#include "ui/figure/QtText.h"
#include "ui/figure/parts/Cells.h"
#include "ui/figure/parts/Labels.h"
#include "ui/figure/parts/ProfileFigure.h"

#include <QPainter>

namespace tenscope::ui {
namespace {

QRectF edgePlace(const FigureLayout& layout, bool ofRows)
{
    constexpr qreal kGap = 3;
    constexpr qreal kDepth = FigureLayout::kProfileDepth - kGap;
    const QRectF& plot = layout.plot;
    return ofRows ? QRectF(plot.right() + kGap, plot.top(), kDepth, plot.height())
                  : QRectF(plot.left(), plot.top() - kGap - kDepth, plot.width(), kDepth);
}

ProfileFigure edgeFigure(const FigureLayout& layout, const Frame& frame, bool ofRows)
{
    return {layout.surface, edgePlace(layout, ofRows), ofRows ? Qt::Vertical : Qt::Horizontal,
            frame.edges[ofRows ? 0 : 1], ofRows ? layout.viewport.rows : layout.viewport.columns};
}

} // namespace

void paintEdgeProfiles(QPainter& painter, const FigureLayout& layout, const Frame& frame)
{
    if (frame.edges.empty()) {
        return;
    }
    painter.setFont(figureFont(10));
    painter.setPen(layout.surface.faintInk());
    for (const bool ofRows : {true, false}) {
        const ProfileFigure figure = edgeFigure(layout, frame, ofRows);
        figure.paint(painter);
        const QRectF place = edgePlace(layout, ofRows);
        const QString most = toQt(formatRounded(figure.extreme(), 3));
        if (ofRows) {
            drawLabel(painter, place.topLeft() + QPointF(3, -1), Qt::AlignLeft | Qt::AlignBottom, most);
        } else {
            drawLabel(painter, place.topLeft() - QPointF(6, 3), Qt::AlignRight | Qt::AlignTop, most);
            drawLabel(painter, place.topLeft() - QPointF(6, -8), Qt::AlignRight | Qt::AlignTop,
                      toQt(frame.edges[1].axis.shift() > 0 ? "per index" : frame.edges[1].label()));
        }
    }
}

QString describeEdgeAt(const FigureLayout& layout, const Frame& frame, QPointF position)
{
    const Plane& plane = frame.grid.plane();
    for (const bool ofRows : {true, false}) {
        if (frame.edges.empty() || !edgePlace(layout, ofRows).contains(position)) {
            continue;
        }
        if (const auto bin = edgeFigure(layout, frame, ofRows).binNear(ofRows ? position.y() : position.x(), 2)) {
            return toQt(frame.edges[ofRows ? 0 : 1].describe(*bin, frame.tensor->info(),
                                                             ofRows ? plane.rowMode : plane.columnMode));
        }
    }
    return {};
}

void paintOverview(QPainter& painter, const FigureLayout& layout, const Frame& frame)
{
    if (!frame.overview) {
        return;
    }
    const QImage image = imageOf(*frame.overview, layout.surface);
    QRectF place({0, 0}, QSizeF(image.size()) / layout.surface.pixelRatio);
    place.moveBottomLeft(layout.overviewRoom().bottomLeft());
    drawPixels(painter, place, image);
    drawBorder(painter, place, layout.surface.rule());
    const auto pointOf = [&](double row, double column) {
        const Viewport& whole = frame.overview->viewport;
        return place.topLeft() +
               QPointF(whole.columns.shareOf(column) * place.width(), whole.rows.shareOf(row) * place.height());
    };
    const Viewport& shown = layout.viewport;
    const QRectF box =
        QRectF(pointOf(shown.rows.begin, shown.columns.begin), pointOf(shown.rows.end, shown.columns.end))
            .toAlignedRect();
    drawBorder(painter, box.adjusted(-1, -1, 1, 1), layout.surface.accent());
    drawBorder(painter, box.adjusted(-2, -2, 2, 2), layout.surface.accent());
    drawBorder(painter, box, layout.surface.paper());
}

} // namespace tenscope::ui
