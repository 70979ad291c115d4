#include "ui/figure/Scene.h"

#include "core/render/Readout.h"
#include "ui/figure/Cells.h"
#include "ui/figure/ColorBar.h"
#include "ui/figure/Labels.h"
#include "ui/figure/QtText.h"

#include <QPainter>

namespace tenscope::ui {

void Scene::paint(QPainter& painter, const QString& title) const
{
    painter.save();
    painter.fillRect(QRectF({0, 0}, m_surface.size).toAlignedRect(), m_surface.paper());
    drawHeading(painter, m_surface, stage().topLeft(), title,
                (key().isEmpty() ? QObject::tr("no entries in view  ·  ") : QString()) + details());
    const QRectF content = paintContent(painter);
    paintColorBar(painter, m_surface, content, key());
    painter.restore();
}

QRectF Scene::stage() const
{
    return QRectF({0, 0}, m_surface.size)
        .marginsRemoved({16, FigureLayout::kHeadingHeight + 8, FigureLayout::kColorBarWidth, 10});
}

QRectF Scene::onWholePixels(const QRectF& place) const
{
    const PixelSize size = pixelsOf(place.size());
    const qreal ratio = m_surface.pixelRatio;
    return {QPointF((place.topLeft() * ratio).toPoint()) / ratio, QSizeF(size.width, size.height) / ratio};
}

PixelSize Scene::pixelsOf(QSizeF size) const
{
    const auto pixels = [&](qreal length) {
        return std::max(static_cast<int>((length * m_surface.pixelRatio) + 1e-6), 1);
    };
    return {pixels(size.width()), pixels(size.height())};
}

void Scene::paintPanel(QPainter& painter, const QRectF& place, const Frame& frame) const
{
    painter.drawImage(place, imageOf(frame));
    drawBorder(painter, place, m_surface.rule());
}

Scene::Spot Scene::spotInPanel(const QRectF& place, const Frame& frame, QPointF position) const
{
    const QPointF pixel = (position - place.topLeft()) * m_surface.pixelRatio;
    return {toQt(describeBin(frame, binAtPixel(frame, static_cast<int>(pixel.x()), static_cast<int>(pixel.y())))),
            place};
}

FrameRequest SceneRequest::frames(PixelSize size) const
{
    return {loaded.tensor, loaded.summary, plane, plane.visible(view.viewport), view.colors, size, surface.background};
}

ScenePtr sceneFor(const SceneRequest& request, const Context& context)
{
    switch (request.view.arrangement.layout) {
    case Layout::Pairs: return makePairsScene(request, context);
    case Layout::Montage: return makeMontageScene(request, context);
    case Layout::Cloud: return makeCloudScene(request, context);
    default: return nullptr;
    }
}

} // namespace tenscope::ui
