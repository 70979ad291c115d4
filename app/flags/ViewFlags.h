#pragma once

#include "app/flags/Flags.h"
#include "core/recipe/Recipe.h"

namespace tenscope::app {

/// The flags that say how to draw. Each overrules that part of a recipe.
class ViewFlags {
public:
    /// The edits apply in the order in which their flags are declared, so the preset comes first.
    void declarePreset(const Flags& command);
    /// The title, the size and the background.
    void declareFigure(const Flags& command);
    /// Those, the axes and the colors.
    void declare(const Flags& command);
    /// What stands around the data.
    void declareTrim(const Flags& command);
    void declareLayout(const Flags& command);

    Recipe appliedTo(Recipe recipe) const;

    /// Throws a UsageError if `--axes` names a mode that the shape lacks.
    void requireAxesIn(const Shape& shape) const;

private:
    template <class Parse, class Apply>
    void add(const Flags& flags, const std::string& flag, const std::string& placeholder, const std::string& help,
             Parse parse, Apply apply);

    std::vector<std::size_t> m_axes;
    bool m_skipEmpty = false;
    bool m_withoutHeading = false;
    bool m_withoutColorBar = false;
    bool m_withoutLabels = false;
    std::vector<std::function<void(Recipe&)>> m_edits;
};

} // namespace tenscope::app
