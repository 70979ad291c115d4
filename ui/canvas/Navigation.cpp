#include "ui/canvas/Navigation.h"

#include <algorithm>

namespace tenscope::ui {
namespace {

double scaledCell(double cell, double factor)
{
    // Enough for a value's digits. Beyond it there is nothing more to see.
    constexpr double kLargestCell = 120;
    return std::min(cell * factor, std::max(cell, kLargestCell));
}

} // namespace

Navigation::Navigation(const FigureLayout& layout, const Plane& plane)
    : m_layout(layout), m_rows(plane.rows()), m_columns(plane.columns()),
      m_cell(layout.plot.width() / layout.viewport.columns.length(),
             layout.plot.height() / layout.viewport.rows.length())
{
    if (layout.viewport.squareCells) {
        const double side = std::min(m_cell.width(), m_cell.height());
        m_cell = {side, side};
    }
}

std::optional<Viewport> Navigation::zoomed(QPointF anchor, double horizontal, double vertical) const
{
    const QRectF& plot = m_layout.plot;
    anchor = {std::clamp(anchor.x(), plot.left(), plot.right()), std::clamp(anchor.y(), plot.top(), plot.bottom())};
    return placed(m_layout.toPlane(anchor), anchor,
                  {scaledCell(m_cell.width(), horizontal), scaledCell(m_cell.height(), vertical)},
                  m_layout.viewport.squareCells && horizontal == vertical);
}

std::optional<Viewport> Navigation::wheeled(QPointF anchor, const QWheelEvent& event) const
{
    // With Alt held, some platforms report the wheel as horizontal.
    const QPoint turn = event.angleDelta();
    const double factor =
        std::pow(2.0, (turn.y() != 0 || event.modifiers() == Qt::NoModifier ? turn.y() : turn.x()) / 240.0);
    return zoomed(anchor, event.modifiers().testFlag(Qt::AltModifier) ? 1 : factor,
                  event.modifiers().testFlag(Qt::ShiftModifier) ? 1 : factor);
}

std::optional<Viewport> Navigation::panned(QPointF offset) const
{
    const QPointF center = m_layout.plot.center();
    return placed(m_layout.toPlane(center), center + offset, m_cell, m_layout.viewport.squareCells);
}

std::optional<Viewport> Navigation::boxed(const QRectF& box) const
{
    const QRectF& room = m_layout.room;
    QSizeF cell(scaledCell(m_cell.width(), room.width() / box.width()),
                scaledCell(m_cell.height(), room.height() / box.height()));
    if (m_layout.viewport.squareCells) {
        cell = cell.boundedTo(cell.transposed());
    }
    return placed(m_layout.toPlane(box.center()), room.center(), cell, m_layout.viewport.squareCells);
}

std::optional<Viewport> Navigation::placed(QPointF point, QPointF position, QSizeF cell, bool square) const
{
    const QRectF& room = m_layout.room;
    const double top = point.y() - ((position.y() - room.top()) / cell.height());
    const double left = point.x() - ((position.x() - room.left()) / cell.width());
    const Viewport viewport{Interval{top, top + (room.height() / cell.height())}.within(m_rows),
                            Interval{left, left + (room.width() / cell.width())}.within(m_columns), square};
    const auto isWhole = [](Interval interval, IndexRange range) {
        return interval.length() >= static_cast<double>(range.size()) * (1 - 1e-9);
    };
    if (isWhole(viewport.rows, m_rows) && isWhole(viewport.columns, m_columns) &&
        (square || cell.width() <= m_cell.width()) && (square || cell.height() <= m_cell.height())) {
        return std::nullopt;
    }
    return viewport;
}

} // namespace tenscope::ui
