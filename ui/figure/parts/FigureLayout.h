#pragma once

#include "core/render/view/Plane.h"
#include "ui/figure/Surface.h"

#include <QRectF>

namespace tenscope::ui {

/// Where the parts of a figure go on its surface. The margins depend on the shape but not on the viewport, so that
/// nothing jumps while the user pans and zooms.
struct FigureLayout {

    static constexpr qreal kProfileDepth = 30;
    static constexpr qreal kCaptionHeight = 18;

    /// What stands around the plot, besides the heading, the axes and the color bar.
    struct Trim {
        int legendRows = 0;
        bool profiles = false;
        /// A second plot, to its right.
        bool twin = false;
    };

    FigureLayout(const Surface& target, const Plane& plane, const Viewport& shown, Trim trim);

    /// Whether a surface is large enough to spare the room for profiles and an overview.
    static bool isRoomy(const Surface& surface) { return surface.size.width() >= 440 && surface.size.height() >= 320; }

    /// The plot with its profiles or its twin.
    QRectF trimmedPlot() const
    {
        return plot.adjusted(0, twinOffset > 0 ? -kCaptionHeight : -profileDepth, profileDepth + twinOffset, 0);
    }
    /// The same layout, with the twin's plot.
    FigureLayout ofTwin() const;

    /// Whether an axis has room for enough of each label to tell more than the indices would.
    static bool canShow(const Labels& labels, const Surface& surface);
    /// The height of the middle of a row.
    qreal legendRow(int row) const { return plot.bottom() + 56 + slantDepth + (row * kCaptionHeight); }

    /// The place of the small overview, in the corner above the color bar.
    QRectF overviewRoom() const;

    /// The place on the surface of a point of the plane, and the reverse. In the plane, x is the column.
    QPointF toSurface(QPointF point) const;
    QPointF toPlane(QPointF position) const;
    QRectF toSurface(Interval rows, Interval columns) const;

    Surface surface;
    Viewport viewport;
    /// All that the picture may take up, and what it does. Both lie on whole device pixels.
    QRectF room;
    QRectF plot;
    PixelSize plotPixels;
    /// The widest labels that the two axes can have.
    qreal rowLabelWidth;
    qreal columnLabelWidth;
    /// How much farther down the columns' labels reach than numbers would, as they slant.
    qreal slantDepth;
    qreal profileDepth;
    int legendRows;
    /// 0 without a twin.
    qreal twinOffset = 0;
};

} // namespace tenscope::ui
