#pragma once

#include "app/flags/Flags.h"
#include "core/recipe/Recipe.h"

namespace tenscope::app {

/// The flags that apply wherever a tensor is read.
class SourceFlags {
public:
    void declare(const Flags& command);
    /// Only `--allow-command`, which declare() includes.
    void declareAllowance(const Flags& flags);

    /// The recipe for a tensor file, or the one in a recipe file, with these flags applied.
    Recipe recipeFor(const std::string& source, const Context& context) const;

    /// The same, refusing a recipe that holds a command unless that was allowed.
    Recipe allowedRecipeFor(const std::string& source, const Context& context) const;

    bool addsSteps() const { return !m_steps.empty(); }
    bool allowsCommands() const { return m_allowCommand; }

private:
    void applyTo(Recipe& recipe, const std::string& source) const;

    std::vector<std::function<void(ReadOptions&)>> m_options;
    std::optional<Shape> m_shape;
    std::vector<std::string> m_steps;
    bool m_allowCommand = false;
};

void declareSteps(const Flags& flags, std::vector<std::string>& steps);

/// `--to`
void declareTargetFormat(const Flags& flags, std::string& format);

/// `--save-recipe`
class RecipeOutput {
public:
    void declare(const Flags& flags);
    bool isWanted() const { return !m_path.empty(); }
    void save(Recipe recipe) const;

private:
    std::string m_path;
};

} // namespace tenscope::app
