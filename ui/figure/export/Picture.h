#pragma once

#include "core/recipe/Loading.h"
#include "core/render/layouts/SliceSeries.h"
#include "ui/figure/scenes/Scene.h"

#include <QImage>

#include <functional>
// Figures, ready for a file. All but bare ones need a QGuiApplication, for their fonts.
namespace tenscope::ui {

/// A picture without a size on paper has that of a plain screen.
inline constexpr double kScreenDpi = 96;

/// A figure that can be painted on any device, from any thread.
struct Picture {
    Surface surface;
    std::function<void(QPainter&)> paint;
    /// Set for a bare figure, which is nothing but these pixels.
    QImage bare = {};
    /// See Scene::key().
    FramePtr frame = {};
    double dpi = 0;
    /// Null for a bare figure, a sweep or a bias study.
    ScenePtr scene = {};

    QSize pixels() const { return (surface.size * surface.pixelRatio).toSize(); }
    QImage image() const;
};

/// Text and margins grow with the size; or the text has 7.2 points, where there is a dpi. Throws a UsageError for a
/// size that is too small.
Surface surfaceOf(const FigureOptions& figure);

Picture pictureOf(const ScenePtr& scene, const QString& title, double dpi = 0);

/// The scene of a recipe, and of all its panels, on any surface. `supplies` may have one for each panel, where the
/// entries come from if not from a scan. A `scale` takes the place of a single picture's own.
ScenePtr sceneOf(const Recipe& recipe, const LoadedTensor& loaded, const Surface& surface, const Context& context,
                 std::span<const std::shared_ptr<EntrySupply>> supplies = {},
                 const std::optional<ColorScale>& scale = {});

/// The picture that a recipe describes.
Picture pictureOf(const Recipe& recipe, const LoadedTensor& loaded, const Context& context = {},
                  std::span<const std::shared_ptr<EntrySupply>> supplies = {},
                  const std::optional<ColorScale>& scale = {});

} // namespace tenscope::ui
