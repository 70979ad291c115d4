#pragma once

#include "app/Flags.h"
#include "core/recipe/Recipe.h"

namespace tenscope::app {

/// The flags that say how to draw. Each overrules that part of a recipe.
class ViewFlags {
public:
    /// For the title and the size alone.
    void declareLayout(const Flags& command);
    void declareFigure(const Flags& command);
    void declare(const Flags& command);

    Recipe appliedTo(Recipe recipe) const;

    /// Throws a UsageError if `--axes` names a mode that the shape lacks.
    void requireAxesIn(const Shape& shape) const;

private:
    template <class Parse, class Apply>
    void add(const Flags& flags, const std::string& flag, const std::string& placeholder, const std::string& help,
             Parse parse, Apply apply);

    std::vector<std::size_t> m_axes;
    bool m_skipEmpty = false;
    std::vector<std::function<void(Recipe&)>> m_edits;
};

} // namespace tenscope::app
