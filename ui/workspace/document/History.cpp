#include "ui/workspace/document/History.h"

#include "core/recipe/RecipeLoader.h"

namespace tenscope::ui {

void History::record(const Recipe& replaced, const Recipe& edited)
{
    if (!m_recorded) {
        m_past.push_back(replaced);
    }
    m_recorded = inGesture();
    if (!loadsAlike(replaced, edited) || replaced.view.arrangement.layout == edited.view.arrangement.layout) {
        m_future.clear();
    }
}

void History::clear()
{
    m_past.clear();
    m_future.clear();
}

void History::replaceSent(const Source& latest)
{
    for (std::vector<Recipe>* stack : {&m_past, &m_future}) {
        for (Recipe& recipe : *stack) {
            if (recipe.input.source->isSent() && recipe.input.source->name() == latest->name()) {
                recipe.input.source = latest;
            }
        }
    }
}

void History::endGesture()
{
    --m_gestures;
    m_recorded = m_recorded && inGesture();
}

Recipe History::travel(std::vector<Recipe>& from, std::vector<Recipe>& to, const Recipe& current)
{
    if (from.empty()) {
        return current;
    }
    m_recorded = false;
    to.push_back(current);
    Recipe recipe = std::move(from.back());
    from.pop_back();
    // Panning and zooming are no edits, so undo leaves them alone where it can.
    if (recipe.view.rowMode == current.view.rowMode && recipe.view.columnMode == current.view.columnMode) {
        recipe.view.viewport = current.view.viewport;
    }
    // The figure's options are not on screen, so nobody would see them go. Mode names belong to their steps.
    std::vector<std::string> modeNames = (recipe.input == current.input ? current : recipe).figure.modeNames;
    recipe.figure = current.figure;
    recipe.figure.modeNames = std::move(modeNames);
    return recipe;
}

} // namespace tenscope::ui
