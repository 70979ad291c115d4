#pragma once

#include "core/lab/Sweep.h"
#include "ui/figure/Surface.h"

#include <QRectF>

class QPainter;

namespace tenscope::ui {

/// Tiles in rows and columns, each with room for a heading above it and a caption below.
struct TileLayout {
    /// With `fixedColumns` 0, it takes the number of columns that makes the tiles largest.
    TileLayout(Surface target, std::size_t count, std::size_t fixedColumns);

    static TileLayout of(const Surface& surface, const std::vector<SweepAxis>& axes);

    /// Where a tile's picture may lie.
    QRectF room(std::size_t tile) const;
    PixelSize roomPixels() const;

    Surface surface;
    std::size_t columns = 1;
    QRectF area;
    QSizeF pitch;
};

/// A sweep's tiles with their values and entry counts, and one color bar.
void paintSheet(QPainter& painter, const Surface& surface, const Sheet& sheet, const QString& title);

} // namespace tenscope::ui
