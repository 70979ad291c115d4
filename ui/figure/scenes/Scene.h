#pragma once

#include "core/recipe/Loading.h"
#include "core/render/Frame.h"
#include "ui/figure/Surface.h"

#include <QRectF>

class QPainter;

namespace tenscope::ui {

/// A figure of one of the layouts other than the single picture, ready to be painted. It also knows what the mouse
/// means in it: each gesture returns the view that follows from the one given. It never changes, so threads may share
/// it.
class Scene {
public:
    struct Spot {
        QString readout = {};
        QRectF outline = {};
    };

    Scene(const Scene&) = delete;
    Scene& operator=(const Scene&) = delete;
    virtual ~Scene() = default;

    const Surface& surface() const { return m_surface; }

    /// Paper, heading, content and color bar.
    void paint(QPainter& painter, const QString& title) const;

    /// A frame with the scene's quantity and color scale.
    virtual const Frame& key() const = 0;

    /// What the mouse can do here, in a line.
    virtual QString hint() const = 0;

    virtual Spot spotAt(QPointF position) const = 0;
    virtual View clicked(const View& view, QPointF /*position*/) const { return view; }
    virtual View opened(const View& view, QPointF position) const = 0;
    virtual View dragged(const View& atStart, QPointF /*from*/, QPointF /*to*/) const { return atStart; }
    virtual View paged(const View& view, int /*pages*/) const { return view; }

    /// The view that shows the same at any size.
    virtual View pinned(const View& view) const { return view; }

protected:
    explicit Scene(const Surface& surface) : m_surface(surface) {}

    /// The room between the heading and the color bar.
    QRectF stage() const;
    QRectF onWholePixels(const QRectF& place) const;
    PixelSize pixelsOf(QSizeF size) const;

    /// Draws a frame of that size, or reads out the bin at a position in it.
    void paintPanel(QPainter& painter, const QRectF& place, const Frame& frame) const;
    Spot spotInPanel(const QRectF& place, const Frame& frame, QPointF position) const;

private:
    virtual QString details() const = 0;

    /// Returns the area beside which the color bar goes.
    virtual QRectF paintContent(QPainter& painter) const = 0;

    Surface m_surface;
};

using ScenePtr = std::shared_ptr<const Scene>;

struct SceneRequest {
    Surface surface;
    LoadedTensor loaded;
    Plane plane;
    View view;
    /// The scene that it will replace, if any, for what can be kept of it.
    ScenePtr earlier = {};

    /// For a single picture: where its entries come from, if not from a scan; and a scale in place of its own.
    std::shared_ptr<EntrySupply> supply = {};
    std::optional<ColorScale> scale = {};

    FrameRequest frames(PixelSize size) const;
    Frame render(const FrameRequest& wanted, const Context& context) const;
};

/// Null for the single layout.
ScenePtr sceneFor(SceneRequest request, const Context& context);

ScenePtr makePairsScene(const SceneRequest& request, const Context& context);
ScenePtr makeMontageScene(const SceneRequest& request, const Context& context);
ScenePtr makeThreeDScene(const SceneRequest& request, const Context& context);

} // namespace tenscope::ui
