#include "ui/workspace/History.h"

namespace tenscope::ui {

void History::record(const Recipe& replaced)
{
    if (m_gesture != Gesture::Recorded) {
        m_past.push_back(replaced);
    }
    m_gesture = inGesture() ? Gesture::Recorded : Gesture::None;
    m_future.clear();
}

Recipe History::travel(std::vector<Recipe>& from, std::vector<Recipe>& to, const Recipe& current)
{
    if (from.empty()) {
        return current;
    }
    m_gesture = inGesture() ? Gesture::Begun : Gesture::None;
    to.push_back(current);
    Recipe recipe = std::move(from.back());
    from.pop_back();
    // Panning and zooming are no edits, so undo leaves them alone where it can.
    if (recipe.view.rowMode == current.view.rowMode && recipe.view.columnMode == current.view.columnMode) {
        recipe.view.viewport = current.view.viewport;
    }
    return recipe;
}

} // namespace tenscope::ui
