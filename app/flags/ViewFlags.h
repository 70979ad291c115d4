#pragma once

#include "app/flags/Flags.h"
#include "core/recipe/Options.h"
#include "core/recipe/TypedView.h"

#include <map>

namespace tenscope::app {

/// `--axes` and `--select`, as they are typed.
void declareAxesAndSelection(const Flags& flags, TypedView& typed, const std::string& helpOnAxes);

/// The flags that say how to draw. Each overrules that part of a recipe.
class ViewFlags {
public:
    /// With the group Colors come `--axes` and `--select`.
    void declare(const Flags& command, std::initializer_list<Option::Group> groups);

    bool isGiven(std::string_view flag) const;
    const TypedView& typed() const { return m_typed; }

    /// Before the tensor is loaded, so the axes and the selection are only a guess. Apply typed() afterwards.
    Recipe appliedTo(Recipe recipe) const;

private:
    TypedView m_typed;
    /// By their rows, and so in the order in which they apply.
    std::map<const Option*, std::string> m_given;
};

} // namespace tenscope::app
