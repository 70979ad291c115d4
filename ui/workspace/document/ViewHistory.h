#pragma once

#include "core/render/view/View.h"

#include <QElapsedTimer>

namespace tenscope::ui {

/// Back and Forward: the places that a view has been. Colors are no part of a place.
class ViewHistory {
public:
    /// A run of small moves, such as a drag or the turns of a wheel, leaves only its start.
    void record(const View& from, const View& to, bool inGesture);
    void endRun() { m_run = Run::None; }

    bool canGoBack() const { return !m_behind.empty(); }
    bool canGoForward() const { return !m_ahead.empty(); }

    /// Each returns the view to go to; `current` if there is none.
    View back(const View& current) { return travel(m_behind, m_ahead, current); }
    View forward(const View& current) { return travel(m_ahead, m_behind, current); }

private:
    enum class Run : std::uint8_t { None, Gesture, Viewport };

    View travel(std::vector<View>& from, std::vector<View>& to, const View& current);

    std::vector<View> m_behind;
    std::vector<View> m_ahead;
    Run m_run = Run::None;
    QElapsedTimer m_sinceMove;
};

} // namespace tenscope::ui
