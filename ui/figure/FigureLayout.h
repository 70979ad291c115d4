#pragma once

#include "core/render/Plane.h"
#include "ui/figure/Surface.h"

#include <QRectF>

namespace tenscope::ui {

/// Where the parts of a figure go on its surface. The margins depend on the shape but not on the viewport, so that
/// nothing jumps while the user pans and zooms.
struct FigureLayout {
    static constexpr qreal kHeadingHeight = 46;
    static constexpr qreal kColorBarWidth = 112;
    static constexpr qreal kProfileDepth = 30;

    FigureLayout(const Surface& target, const Plane& plane, const Viewport& shown, bool withLegend, bool withProfiles);

    /// Whether a surface is large enough to spare the room for profiles and an overview.
    static bool isRoomy(const Surface& surface) { return surface.size.width() >= 440 && surface.size.height() >= 320; }

    /// The plot with its profiles.
    QRectF trimmedPlot() const { return plot.adjusted(0, -profileDepth, profileDepth, 0); }

    /// In the corner above the color bar.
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
};

} // namespace tenscope::ui
