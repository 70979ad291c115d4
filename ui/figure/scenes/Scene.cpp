#include "ui/figure/scenes/Scene.h"

#include "core/render/Readout.h"
#include "ui/figure/QtText.h"
#include "ui/figure/parts/Cells.h"
#include "ui/figure/parts/ColorBar.h"
#include "ui/figure/parts/KernelOverlays.h"
#include "ui/figure/parts/Labels.h"

#include <QPainter>

namespace tenscope::ui {

void Scene::paint(QPainter& painter, const QString& title) const
{
    painter.save();
    m_surface.fill(painter);
    drawHeading(painter, m_surface, stage().topLeft(), title,
                (key().isEmpty() ? QObject::tr("no entries in view  ·  ") : QString()) + details());
    const QRectF content = paintContent(painter);
    paintColorBar(painter, m_surface, content, key());
    painter.restore();
}

QRectF Scene::stage() const
{
    return QRectF({0, 0}, m_surface.size)
        .marginsRemoved({16, m_surface.headingHeight() + 8, m_surface.colorBarWidth(), 10});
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
    drawPixels(painter, place, imageOf(frame, m_surface));
    paintRings(painter, m_surface, place, place, frame);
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
    return {loaded.tensor,
            loaded.summary,
            plane,
            plane.visible(view.viewport),
            view.colors,
            size,
            surface.background,
            loaded.stream ? loaded.stream : supply,
            loaded.compared};
}

Frame SceneRequest::render(const FrameRequest& wanted, const Context& context) const
{
    return scale ? colorBins(binEntries(wanted, context), wanted, *scale) : renderFrame(wanted, context);
}

ScenePtr sceneFor(SceneRequest request, const Context& context)
{
    request.supply.reset(); // An index for each of their panels would cost more than it saves.
    switch (request.view.arrangement.layout) {
    case Layout::Pairs: return makePairsScene(request, context);
    case Layout::Montage: return makeMontageScene(request, context);
    case Layout::ThreeD: return makeThreeDScene(request, context);
    default: return nullptr;
    }
}

} // namespace tenscope::ui
