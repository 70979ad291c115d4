#include "ui/figure/scenes/Scene.h"

namespace tenscope::ui {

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
    if (!request.view.arrangement.kind().isOnePlot) {
        request.supply.reset(); // An index for each of several panels would cost more than it saves.
    }
    switch (request.view.arrangement.layout) {
    case Layout::Pairs: return makePairsScene(request, context);
    case Layout::Montage: return makeMontageScene(request, context);
    case Layout::ThreeD: return makeThreeDScene(request, context);
    case Layout::Single: break;
    }
    return makeSingleScene(request, context);
}

} // namespace tenscope::ui
