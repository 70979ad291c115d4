#pragma once

#include "app/flags/Flags.h"
#include "app/flags/SourceFlags.h"
#include "core/lab/Sweep.h"

namespace tenscope::app {

/// The flags that pick a generator or a command, its shape, its seed and its parameters.
class GeneratorFlags {
public:
    void declare(const Flags& flags);

    /// Applies the preset of that name, if the generator has one and no other was asked for.
    void suggestPreset(const std::string& name) { m_suggestedPreset = name; }

    /// Lets a recipe stand in place of the generator's name.
    void declareRecipes(const Flags& flags);
    /// A tensor file or a recipe, which may hold a command only if that was allowed.
    Recipe otherRecipe(const std::string& name, const Context& context) const;

    /// With no axes, its recipe is that of the one tensor that the flags describe.
    Sweep plan(std::vector<SweepAxis> axes, const Context& context) const;

private:
    Recipe baseRecipe(const Context& context) const;

    std::string m_name;
    std::string m_command;
    std::string m_shape;
    RandomShapeOptions m_random;
    bool m_hasRandomFlags = false;
    std::optional<std::uint64_t> m_seed;
    /// Set if it takes recipes.
    std::optional<SourceFlags> m_recipes;
    std::string m_preset;
    std::string m_suggestedPreset;
    Settings m_settings;
    std::vector<std::string> m_steps;
};

} // namespace tenscope::app
