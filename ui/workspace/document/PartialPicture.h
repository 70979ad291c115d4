#pragma once

#include "ui/figure/scenes/Scene.h"

namespace tenscope::ui {

/// The picture of a tensor that is still being read or generated.
struct PartialPicture {
    ScenePtr scene;
    /// It says that the picture is partial.
    QString title;

    static PartialPicture draw(const LoadedTensor& partial, const View& view, Surface surface, const std::string& name,
                               const Context& context);

    /// `here` may be larger than the surface that it was drawn for.
    void paint(QPainter& painter, const Surface& here) const;
};

} // namespace tenscope::ui
