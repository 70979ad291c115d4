#include "ui/figure/scenes/SheetFigure.h"

#include "ui/figure/QtText.h"
#include "ui/figure/parts/Cells.h"
#include "ui/figure/parts/ColorBar.h"
#include "ui/figure/parts/Labels.h"

#include <QPainter>

namespace tenscope::ui {
namespace {

/// Around each picture: the gap to its neighbors, its heading and its caption.
constexpr QMarginsF kTileMargins(6, 22, 6, 20);

void paintTileText(QPainter& painter, QPointF anchor, Qt::Alignment side, qreal width, const QString& text)
{
    drawLabel(painter, anchor, Qt::AlignHCenter | side,
              QFontMetricsF(painter.font()).elidedText(text, Qt::ElideMiddle, width));
}

void paintTilePicture(QPainter& painter, const Surface& surface, const QRectF& room, const Frame& frame)
{
    const QImage image = imageOf(frame, surface);
    QRectF plot({0, 0}, QSizeF(image.size()) / surface.pixelRatio);
    plot.moveCenter(room.center());
    plot.moveTopLeft(QPointF((plot.topLeft() * surface.pixelRatio).toPoint()) / surface.pixelRatio);
    drawPixels(painter, plot, image);
    drawBorder(painter, plot, surface.rule());
}

void paintTileFailure(QPainter& painter, const Surface& surface, const QRectF& room, const std::string& failure)
{
    drawBorder(painter, room.toRect(), surface.alert());
    painter.setFont(surface.font(11));
    painter.setPen(surface.alert());
    painter.drawText(room.adjusted(6, 4, -6, -4), Qt::TextWordWrap | Qt::AlignCenter,
                     room.width() < 80 ? QStringLiteral("×") : toQt(failure));
}

} // namespace

TileLayout::TileLayout(Surface target, std::size_t count, std::size_t fixedColumns) : surface(std::move(target))
{
    const QRectF whole =
        QRectF({0, 0}, surface.size).marginsRemoved({fixedColumns > 0 ? 30.0 : 10.0, 52, surface.colorBarWidth(), 6});
    const auto rowsWith = [&](std::size_t across) {
        return std::ceil(static_cast<qreal>(count) / static_cast<qreal>(across));
    };
    const auto sideWith = [&](std::size_t across) {
        const QSizeF picture = QSizeF(whole.width() / static_cast<qreal>(across), whole.height() / rowsWith(across))
                                   .shrunkBy(kTileMargins);
        return std::min(picture.width(), picture.height());
    };
    columns = std::max<std::size_t>(fixedColumns, 1);
    for (std::size_t across = 2; fixedColumns == 0 && across <= count; ++across) {
        columns = sideWith(across) > sideWith(columns) ? across : columns;
    }
    if (sideWith(columns) < 8) {
        throw LimitError(counted(count, "tile does", "tiles do") + " not fit a picture of this size");
    }
    pitch = QSizeF(std::floor(sideWith(columns)), std::floor(sideWith(columns))).grownBy(kTileMargins);
    area = {{0, 0}, QSizeF(pitch.width() * static_cast<qreal>(columns), pitch.height() * rowsWith(columns))};
    area.moveCenter(whole.center());
}

TileLayout TileLayout::of(const Surface& surface, const std::vector<SweepAxis>& axes)
{
    const std::size_t across = axes.back().values.size();
    return axes.size() == 1 ? TileLayout(surface, across, 0)
                            : TileLayout(surface, across * axes[0].values.size(), across);
}

QRectF TileLayout::room(std::size_t tile) const
{
    const std::size_t row = tile / columns;
    const QPointF offset(static_cast<qreal>(tile % columns) * pitch.width(), static_cast<qreal>(row) * pitch.height());
    return QRectF(area.topLeft() + offset, pitch).marginsRemoved(kTileMargins);
}

PixelSize TileLayout::roomPixels() const
{
    const auto side = static_cast<int>(room(0).width() * surface.pixelRatio);
    return {std::max(side, 1), std::max(side, 1)};
}

void paintSheet(QPainter& painter, const Surface& surface, const Sheet& sheet, const QString& title)
{
    const TileLayout layout = TileLayout::of(surface, sheet.axes);
    const Sheet::Tile& first =
        *std::ranges::find_if(sheet.tiles, [](const Sheet::Tile& tile) { return tile.frame != nullptr; });
    const bool sameShapes = std::ranges::all_of(
        sheet.tiles, [&](const Sheet::Tile& tile) { return !tile.frame || tile.shape == first.shape; });
    painter.save();
    surface.fill(painter);
    drawHeading(painter, surface, layout.area.topLeft() + QPointF(kTileMargins.left(), 0), title, toQt(sheet.details));
    const Frame* keyFrame = first.frame.get();
    for (std::size_t place = 0; place < sheet.tiles.size(); ++place) {
        const Sheet::Tile& tile = sheet.tiles[place];
        const QRectF room = layout.room(place);
        tile.frame ? paintTilePicture(painter, surface, room, *tile.frame)
                   : paintTileFailure(painter, surface, room, tile.failure);
        keyFrame = !tile.frame || tile.frame->grid.quantity().cellByCell ? keyFrame : tile.frame.get();

        const auto valueText = [&](std::size_t axis) { return toQt(sheet.axes[axis].key + " = " + tile.values[axis]); };
        painter.setFont(surface.font());
        painter.setPen(surface.ink());
        if (sheet.axes.size() == 1 || place < layout.columns) {
            paintTileText(painter, {room.center().x(), room.top() - 3}, Qt::AlignBottom, layout.pitch.width(),
                          valueText(sheet.axes.size() - 1));
        }
        if (sheet.axes.size() == 2 && place % layout.columns == 0) {
            drawUpright(painter, {room.left() - 13, room.center().y()}, layout.pitch.height(), valueText(0));
        }
        painter.setFont(surface.font(11));
        painter.setPen(surface.faintInk());
        const QString entries = toQt(counted(tile.summary.entries, "entry", "entries"));
        const QString full = sameShapes ? entries : toQt(tile.shape.toString("×")) + QStringLiteral(", ") + entries;
        const bool fits = QFontMetricsF(painter.font()).horizontalAdvance(full) < layout.pitch.width();
        paintTileText(painter, {room.center().x(), room.bottom() + 3}, Qt::AlignTop, layout.pitch.width(),
                      tile.frame ? (fits ? full : toQt(formatCount(tile.summary.entries))) : QStringLiteral("failed"));
    }
    ColorBar(surface, layout.area.marginsRemoved(kTileMargins), *keyFrame).paint(painter);
    painter.restore();
}

} // namespace tenscope::ui
