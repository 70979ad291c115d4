#pragma once

#include "core/recipe/Loading.h"
#include "core/render/Frame.h"
#include "ui/figure/Surface.h"
#include "ui/figure/parts/ColorBar.h"

#include <QRectF>

class QPainter;

namespace tenscope::ui {

/// A figure of one layout, ready to be painted on any device. It also knows what the mouse means in it: each gesture
/// returns the view that follows from the one given. A scene never changes, so threads may share it.
class Scene {
public:
    struct Spot {
        QString readout = {};
        QRectF outline = {};
    };

    /// A text that the user may replace. `index` is the mode of a name, or the panel of a caption.
    struct Text {
        enum class Kind : std::uint8_t { Title, Legend, ModeName, Caption };

        Kind kind;
        QRectF place;
        std::size_t index = 0;
    };

    Scene(const Scene&) = delete;
    Scene& operator=(const Scene&) = delete;
    virtual ~Scene() = default;

    const Surface& surface() const { return m_surface; }

    /// Paper, heading, content and color bar.
    virtual void paint(QPainter& painter, const QString& title) const = 0;

    /// The frame whose quantity and color scale hold for the whole scene.
    virtual const Frame& key() const = 0;
    /// Whether that frame is all of the data. The canvas then pans and zooms it, and needs none of the gestures below.
    virtual bool isOnePlot() const { return false; }

    /// They refer to the scene's frames.
    virtual std::vector<ColorBar> colorBars() const = 0;

    /// The kind of rare mark that the legend names at a position.
    virtual std::optional<RareKind> markNamedAt(QPointF position) const;

    virtual std::vector<Text> texts() const;

    /// What was cut or left out for lack of room.
    virtual std::vector<Note> notes() const;

    /// How much of the surface square cells leave blank.
    virtual QSizeF slack() const { return {0, 0}; }

    /// What the mouse can do here, in a line.
    virtual QString hint() const { return {}; }
    virtual Spot spotAt(QPointF /*position*/) const { return {}; }
    virtual View clicked(const View& view, QPointF /*position*/) const { return view; }
    virtual View opened(const View& view, QPointF /*position*/) const { return view; }
    virtual View dragged(const View& atStart, QPointF /*from*/, QPointF /*to*/) const { return atStart; }
    virtual View paged(const View& view, int /*pages*/) const { return view; }
    /// The view that shows the same at any size.
    virtual View pinned(const View& view) const { return view; }

protected:
    explicit Scene(Surface surface) : m_surface(std::move(surface)) {}

private:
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

/// The scene of the view's layout, which one of the functions below makes.
ScenePtr sceneFor(SceneRequest request, const Context& context);

ScenePtr makeSingleScene(const SceneRequest& request, const Context& context);
ScenePtr makePairsScene(const SceneRequest& request, const Context& context);
ScenePtr makeMontageScene(const SceneRequest& request, const Context& context);
ScenePtr makeThreeDScene(const SceneRequest& request, const Context& context);

} // namespace tenscope::ui
