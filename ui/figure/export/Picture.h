#pragma once

#include "core/recipe/Loading.h"
#include "core/render/layouts/SliceSeries.h"
#include "ui/figure/scenes/Scene.h"

#include <QImage>

#include <functional>
// Figures, ready for a file. All but bare ones need a QGuiApplication, for their fonts.
namespace tenscope::ui {

/// A figure that can be painted on any device, from any thread.
struct Picture {
    Surface surface;
    std::function<void(QPainter&)> paint;
    /// Set for a bare figure, which is nothing but these pixels.
    QImage bare = {};
    /// See Scene::key().
    FramePtr frame = {};
    double dpi = 0;

    QSize pixels() const { return (surface.size * surface.pixelRatio).toSize(); }
    QImage image() const;
};

/// Text and margins grow with the size; or they have 7 points, where there is a dpi.
Surface surfaceOf(const FigureOptions& figure);

Picture pictureOf(const ScenePtr& scene, const QString& title, double dpi = 0);

/// The picture that a recipe describes. A `scale` takes the place of a single picture's own.
Picture pictureOf(const Recipe& recipe, const LoadedTensor& loaded, const Context& context = {},
                  const std::shared_ptr<EntrySupply>& supply = {}, const std::optional<ColorScale>& scale = {});

/// Calls `announce` with the index of each slice, and only then `take` with the picture of each. See SliceSeries.
void forEachSlicePicture(Recipe recipe, const LoadedTensor& loaded, const Context& context,
                         const std::function<void(Index)>& announce,
                         const std::function<void(const Picture&, const Recipe&, Index)>& take);

QString titleOf(const Input& input, const FigureOptions& figure = {});
/// In a comparison, the title names both inputs.
QString titleOf(const Recipe& recipe);

} // namespace tenscope::ui
