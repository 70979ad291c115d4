#pragma once

#include "core/recipe/Recipe.h"

#include <vector>

namespace tenscope::ui {

/// Undo and redo: two stacks of recipes.
class History {
public:
    /// Notes the recipe that an edit is about to replace. Within a gesture, only the first edit is noted.
    /// A look at another layout can be undone too, but does not cost the user what could be redone.
    void record(const Recipe& replaced, const Recipe& edited);

    /// Gestures nest, as when a slider is dragged while the slices play.
    void beginGesture() { ++m_gestures; }
    void endGesture();
    bool inGesture() const { return m_gestures > 0; }

    void clear();
    /// Undo is for the user's edits, so it must neither go back to an older version of a sent tensor nor keep one
    /// alive.
    void replaceSent(const Source& latest);

    bool canUndo() const { return !m_past.empty(); }
    bool canRedo() const { return !m_future.empty(); }

    /// Each returns the recipe to go to; `current` if there is none.
    Recipe undo(const Recipe& current) { return travel(m_past, m_future, current); }
    Recipe redo(const Recipe& current) { return travel(m_future, m_past, current); }

private:
    Recipe travel(std::vector<Recipe>& from, std::vector<Recipe>& to, const Recipe& current);

    std::vector<Recipe> m_past;
    std::vector<Recipe> m_future;
    int m_gestures = 0;
    bool m_recorded = false;
};

} // namespace tenscope::ui
