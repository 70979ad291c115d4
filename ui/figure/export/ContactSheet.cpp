#include "ui/figure/export/ContactSheet.h"

#include <QPainter>

#include <cmath>

namespace tenscope::ui {

QImage thumbnailOf(const LoadedTensor& loaded, Show show, const Context& context)
{
    constexpr int kSide = 256;
    if (!loaded.tensor || loaded.report.streamed) {
        return {};
    }
    const Shape& shape = loaded.tensor->shape();
    const QSizeF cells(static_cast<qreal>(shape[shape.order() > 1 ? 1 : 0]),
                       shape.order() > 1 ? static_cast<qreal>(shape[0]) : 1);
    const QSize size = cells.scaled(kSide, kSide, Qt::KeepAspectRatio).toSize().expandedTo({kSide / 4, kSide / 4});
    Recipe recipe{};
    recipe.view.colors.show = show;
    // Densities get one map whether they fill the picture or not, so that thumbnails can be compared.
    recipe.view.colors.colorMap = show == Show::Density ? "blues" : "auto";
    recipe.figure = {.size = {size.width(), size.height()}, .bare = true};
    return pictureOf(recipe, loaded, context).image();
}

Picture contactSheetOf(const std::vector<ContactTile>& tiles, const QString& title)
{
    static constexpr qreal kMargin = 12;
    static constexpr qreal kTop = 36;
    static constexpr QSizeF kTile(164, 172);
    static constexpr qreal kSide = 128;
    const auto count = static_cast<qreal>(std::clamp<std::size_t>(tiles.size(), 1, kMostContactTiles));
    const qreal columns = std::min(std::ceil(std::sqrt(1.4 * count)), count);
    const QSize size = 2 * QSizeF((2 * kMargin) + (columns * kTile.width()),
                                  kTop + kMargin + (std::ceil(count / columns) * kTile.height()))
                               .toSize();
    const Surface surface = surfaceOf({.size = {size.width(), size.height()}, .textScale = 2});
    const auto paint = [=](QPainter& painter) {
        const auto write = [&](const QRectF& room, int fontSize, const QColor& color, const QString& text) {
            painter.setFont(surface.font(fontSize));
            painter.setPen(color);
            painter.drawText(room, Qt::AlignHCenter | Qt::AlignTop,
                             QFontMetricsF(painter.font()).elidedText(text, Qt::ElideLeft, room.width()));
        };
        surface.fill(painter);
        write({kMargin, 10, surface.size.width() - (2 * kMargin), 22}, 14, surface.ink(), title);
        for (qreal place = 0;
             const ContactTile& tile : std::span(tiles).first(std::min(tiles.size(), kMostContactTiles))) {
            const QPointF corner(kMargin + (std::fmod(place, columns) * kTile.width()),
                                 kTop + (std::floor(place / columns) * kTile.height()));
            QRectF picture({}, QSizeF(tile.image.size()).scaled(kSide, kSide, Qt::KeepAspectRatio));
            picture.moveCenter(corner + QPointF(kTile.width() / 2, kSide / 2));
            if (!tile.image.isNull()) {
                painter.drawImage(picture, tile.image);
                painter.setPen(QPen(surface.rule(), 0.5));
                painter.drawRect(picture.adjusted(-0.25, -0.25, 0.25, 0.25));
            }
            write({corner + QPointF(2, kSide + 4), QSizeF(kTile.width() - 4, 14)}, 10, surface.ink(), tile.name);
            write({corner + QPointF(2, kSide + 18), QSizeF(kTile.width() - 4, 14)}, 9, surface.faintInk(), tile.facts);
            place += 1;
        }
    };
    return {surface, paint};
}

} // namespace tenscope::ui
