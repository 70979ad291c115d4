#include "ui/figure/scenes/PanelScene.h"

#include "core/render/Readout.h"
#include "ui/figure/QtText.h"
#include "ui/figure/parts/Cells.h"
#include "ui/figure/parts/ColorBar.h"
#include "ui/figure/parts/GroupOutlines.h"
#include "ui/figure/parts/Labels.h"
#include "ui/figure/parts/Rings.h"

#include <QPainter>

namespace tenscope::ui {

void PanelScene::paint(QPainter& painter, const QString& title) const
{
    painter.save();
    surface().fill(painter);
    drawHeading(painter, surface(), stage().topLeft() - QPointF(0, 4), title,
                (key().isEmpty() ? QObject::tr("no entries in view  ·  ") : QString()) + details());
    paintContent(painter);
    colorBars().front().paint(painter);
    painter.restore();
}

QRectF PanelScene::stage() const
{
    return QRectF({0, 0}, surface().size)
        .marginsRemoved({16, surface().headingHeight() + 8, surface().colorBarWidth(), 10});
}

QRectF PanelScene::onWholePixels(const QRectF& place) const
{
    const PixelSize size = pixelsOf(place.size());
    const qreal ratio = surface().pixelRatio;
    return {QPointF((place.topLeft() * ratio).toPoint()) / ratio, QSizeF(size.width, size.height) / ratio};
}

PixelSize PanelScene::pixelsOf(QSizeF size) const
{
    const auto pixels = [&](qreal length) {
        return std::max(static_cast<int>((length * surface().pixelRatio) + 1e-6), 1);
    };
    return {pixels(size.width()), pixels(size.height())};
}

void PanelScene::paintPanel(QPainter& painter, const QRectF& place, const Frame& frame) const
{
    drawPixels(painter, place, imageOf(frame, surface()));
    paintGroupOutlines(painter, surface(), place, frame.grid.plane(), frame.viewport);
    drawBorder(painter, place, surface().rule());
    std::vector<RareSpot> spots = rareSpotsOf(frame);
    // A small panel has so few bins that chance leaves some of them empty.
    std::erase_if(spots, [&](const RareSpot& spot) {
        return spot.kind == RareKind::Absent && !frame.grid.quantity().cellByCell;
    });
    paintRings(painter, surface(), place, place, frame, spots);
}

Scene::Spot PanelScene::spotInPanel(const QRectF& place, const Frame& frame, QPointF position) const
{
    const QPointF pixel = (position - place.topLeft()) * surface().pixelRatio;
    return {toQt(describeBin(frame, binAtPixel(frame, static_cast<int>(pixel.x()), static_cast<int>(pixel.y())))),
            place};
}

} // namespace tenscope::ui
