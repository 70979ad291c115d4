#pragma once

#include "ui/figure/parts/FigureLayout.h"

#include <QWheelEvent>

namespace tenscope::ui {

/// Works out the viewport that follows a gesture. Positions are on the surface.
class Navigation {
public:
    Navigation(const FigureLayout& layout, const Plane& plane);

    /// Enlarges each axis by its factor, keeping what is under `anchor` in place as far as the edges allow.
    /// Zooming out ends at the whole plane, for which the result is empty.
    std::optional<Viewport> zoomed(QPointF anchor, double horizontal, double vertical) const;

    /// Shift zooms only the columns, and Alt only the rows.
    std::optional<Viewport> wheeled(QPointF anchor, const QWheelEvent& event) const;

    std::optional<Viewport> panned(QPointF offset) const;
    std::optional<Viewport> boxed(const QRectF& box) const;

private:
    /// Fills the room with cells of that size, with a point of the plane at a position.
    std::optional<Viewport> placed(QPointF point, QPointF position, QSizeF cell, bool square) const;

    FigureLayout m_layout;
    IndexRange m_rows;
    IndexRange m_columns;
    QSizeF m_cell;
};

} // namespace tenscope::ui
