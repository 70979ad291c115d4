#include "ui/workspace/document/ViewHistory.h"

namespace tenscope::ui {
namespace {

View inStyleOf(View place, const View& style)
{
    place.colors = style.colors;
    place.overlays = style.overlays;
    place.kernelOverlay = style.kernelOverlay;
    place.compare = style.compare;
    place.arrangement.weight = style.arrangement.weight;
    place.arrangement.aspect = style.arrangement.aspect;
    return place;
}

} // namespace

void ViewHistory::record(const View& from, const View& to, bool inGesture)
{
    constexpr qint64 kPauseMs = 600;
    View unmoved = inStyleOf(from, to);
    if (unmoved == to) {
        return;
    }
    unmoved.viewport = to.viewport;
    const Run run = inGesture ? Run::Gesture : (unmoved == to && to.viewport ? Run::Viewport : Run::None);
    if (run == Run::None || run != m_run || (run == Run::Viewport && m_sinceMove.hasExpired(kPauseMs))) {
        m_behind.push_back(from);
    }
    m_run = run;
    m_sinceMove.start();
    m_ahead.clear();
}

View ViewHistory::travel(std::vector<View>& from, std::vector<View>& to, const View& current)
{
    if (from.empty()) {
        return current;
    }
    endRun();
    to.push_back(current);
    View place = inStyleOf(from.back(), current);
    from.pop_back();
    return place;
}

} // namespace tenscope::ui
