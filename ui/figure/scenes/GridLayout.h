#pragma once

#include "ui/figure/parts/PlotTrim.h"

#include <QRectF>

namespace tenscope::ui {

/// Where the panels of a grid go. All plots get the same room, and those of a row or a column line up.
struct GridLayout {
    struct Panel {
        QMarginsF margins;
        /// The width of its plot over the height, if its cells are square.
        std::optional<qreal> aspect;
    };

    /// The given shape, or the one that makes `count` panels largest. Throws a UsageError if they do not fit it.
    static GridShape shapeFor(GridShape given, std::size_t count, QSizeF area, qreal footHeight = 0);

    /// Each panel has a caption above it, which would like to be that large.
    GridLayout(const QRectF& area, GridShape shape, std::span<const Panel> panels, QSizeF caption);

    /// The room of each plot, without its margins.
    std::vector<QRectF> rooms;
    /// The middle of the upper edge of each panel.
    std::vector<QPointF> captionAnchors;
    /// How wide a caption may be.
    qreal captionWidth = 0;
    /// What square cells leave blank of the area. The panels are centered in it.
    QSizeF slack;
};

} // namespace tenscope::ui
