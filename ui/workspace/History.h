#pragma once

#include "core/recipe/Recipe.h"

#include <vector>

namespace tenscope::ui {

/// Undo and redo: two stacks of recipes.
class History {
public:
    /// Notes the recipe that an edit is about to replace. Within a gesture, only the first edit is noted.
    void record(const Recipe& replaced);

    void beginGesture() { m_gesture = Gesture::Begun; }
    void endGesture() { m_gesture = Gesture::None; }
    bool inGesture() const { return m_gesture != Gesture::None; }

    bool canUndo() const { return !m_past.empty(); }
    bool canRedo() const { return !m_future.empty(); }

    /// Each returns the recipe to go to; `current` if there is none.
    Recipe undo(const Recipe& current) { return travel(m_past, m_future, current); }
    Recipe redo(const Recipe& current) { return travel(m_future, m_past, current); }

private:
    enum class Gesture : std::uint8_t { None, Begun, Recorded };

    Recipe travel(std::vector<Recipe>& from, std::vector<Recipe>& to, const Recipe& current);

    std::vector<Recipe> m_past;
    std::vector<Recipe> m_future;
    Gesture m_gesture = Gesture::None;
};

} // namespace tenscope::ui
