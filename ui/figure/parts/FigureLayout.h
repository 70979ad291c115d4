#pragma once

#include "ui/figure/parts/PlotTrim.h"

#include <QRectF>

namespace tenscope::ui {

/// Where the parts of a figure go on its surface.
struct FigureLayout {
    FigureLayout(Surface target, const Plane& plane, const Viewport& shown, const PlotTrim& around);

    /// Whether a surface is large enough to spare the room for profiles and an overview.
    static bool isRoomy(const Surface& surface) { return surface.size.width() >= 440 && surface.size.height() >= 320; }

    /// The plot with its profiles or its twin.
    QRectF trimmedPlot() const { return plot.adjusted(0, -trim.topDepth(), trim.profileDepth() + twinOffset, 0); }

    /// The color bar stands right of this, and is as high.
    QRectF besideColorBar() const { return plot.adjusted(0, 0, trim.profileDepth() + twinOffset, 0); }

    /// The same layout, with the twin's plot.
    FigureLayout ofTwin() const;

    /// The height of the middle of a row of the legend.
    qreal legendRow(int row) const
    {
        return plot.bottom() + trim.columns.depth(false) + ((row + 0.4) * PlotTrim::kLineHeight);
    }

    /// The place of the small overview, in the corner above the color bar.
    QRectF overviewRoom() const;

    /// The place on the surface of a point of the plane, and the reverse. In the plane, x is the column.
    QPointF toSurface(QPointF point) const;
    QPointF toPlane(QPointF position) const;
    QRectF toSurface(Interval rows, Interval columns) const;

    Surface surface;
    Viewport viewport;
    PlotTrim trim;
    /// All that the picture may take up, and what it does. Both lie on whole device pixels.
    QRectF room;
    QRectF plot;
    PixelSize plotPixels;
    /// 0 without a twin.
    qreal twinOffset = 0;
};

} // namespace tenscope::ui
