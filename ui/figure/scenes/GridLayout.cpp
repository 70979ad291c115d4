#include "ui/figure/scenes/GridLayout.h"

#include "core/base/Error.h"
#include "core/base/Text.h"

#include <numeric>

namespace tenscope::ui {

GridShape GridLayout::shapeFor(GridShape given, std::size_t count, QSizeF area, qreal footHeight)
{
    const auto withColumns = [count](std::size_t columns) {
        return GridShape{(count + columns - 1) / columns, columns};
    };
    if (given.rows > 0) {
        if (given.rows * given.columns < count) {
            throw UsageError("the grid " + given.toString() + " has no room for " + counted(count, "panel", "panels"));
        }
        return given.keepsHoles ? given : withColumns(std::min(given.columns, count));
    }
    const auto sideOf = [&](GridShape shape) {
        return std::min(area.width() / static_cast<qreal>(shape.columns),
                        (area.height() / static_cast<qreal>(shape.rows)) - footHeight);
    };
    GridShape best = withColumns(1);
    for (std::size_t columns = 2; columns <= count; ++columns) {
        // A grid with holes must be clearly larger.
        const qreal needed = count % columns != 0 ? 1.15 : 1;
        best = sideOf(withColumns(columns)) > needed * sideOf(best) ? withColumns(columns) : best;
    }
    return best;
}

GridLayout::GridLayout(const QRectF& area, GridShape shape, std::span<const Panel> panels, QSizeF caption)
{
    // The widest margins before and after the plots of each column, and above and below those of each row.
    std::vector<qreal> across(2 * shape.columns);
    std::vector<qreal> down(2 * shape.rows);
    for (std::size_t place = 0; place < panels.size(); ++place) {
        const QMarginsF& margins = panels[place].margins;
        const auto widen = [](qreal& margin, qreal to) { margin = std::max(margin, to); };
        widen(across[2 * (place % shape.columns)], margins.left());
        widen(across[(2 * (place % shape.columns)) + 1], margins.right());
        widen(down[2 * (place / shape.columns)], margins.top() + caption.height());
        widen(down[(2 * (place / shape.columns)) + 1], margins.bottom());
    }
    const auto sumOf = [](const std::vector<qreal>& margins, std::size_t count) {
        return std::accumulate(margins.begin(), margins.begin() + static_cast<std::ptrdiff_t>(count), 0.0);
    };
    const QSizeF most((area.width() - sumOf(across, across.size())) / static_cast<qreal>(shape.columns),
                      (area.height() - sumOf(down, down.size())) / static_cast<qreal>(shape.rows));
    if (std::min(most.width(), most.height()) < 12) {
        throw LimitError(counted(panels.size(), "panel does", "panels do") + " not fit a picture of this size");
    }
    QSizeF room(std::min(caption.width(), most.width()), 0);
    for (const Panel& panel : panels) {
        room = room.expandedTo(panel.aspect ? QSizeF(*panel.aspect, 1).scaled(most, Qt::KeepAspectRatio) : most);
    }
    captionWidth = room.width() + 6;
    slack = {(most - room).width() * static_cast<qreal>(shape.columns),
             (most - room).height() * static_cast<qreal>(shape.rows)};
    for (std::size_t place = 0; place < panels.size(); ++place) {
        const std::size_t row = place / shape.columns;
        const std::size_t column = place % shape.columns;
        const QPointF corner(
            sumOf(across, (2 * column) + 1) + (static_cast<qreal>(column) * room.width()) + (slack.width() / 2),
            sumOf(down, (2 * row) + 1) + (static_cast<qreal>(row) * room.height()) + (slack.height() / 2));
        rooms.emplace_back(area.topLeft() + corner, room);
        captionAnchors.emplace_back(rooms.back().center().x(), rooms.back().top() - down[2 * row]);
    }
}

} // namespace tenscope::ui
