#include "ui/figure/scenes/Scene.h"

namespace tenscope::ui {

std::optional<RareKind> Scene::markNamedAt(QPointF position) const
{
    for (const ColorBar& bar : colorBars()) {
        if (const ColorBar::Swatch* swatch = bar.swatchAt(position)) {
            return swatch->kind;
        }
    }
    return std::nullopt;
}

std::vector<Scene::Text> Scene::texts() const
{
    std::vector<Text> all;
    if (m_surface.heading) {
        all.push_back({Text::Kind::Title, {8, 2, m_surface.size.width() - 16, 22}});
    }
    for (const ColorBar& bar : colorBars()) {
        if (bar.width() > 0) {
            all.push_back({Text::Kind::Legend, bar.captionPlace()});
        }
    }
    return all;
}

std::vector<Note> Scene::notes() const
{
    if (std::ranges::any_of(colorBars(), &ColorBar::isCaptionCut)) {
        return {{Note::Topic::Labels, "for lack of room, the text beside the color bar is cut short"}};
    }
    return {};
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
