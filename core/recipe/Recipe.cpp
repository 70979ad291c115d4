#include "core/recipe/Recipe.h"

#include "core/render/view/ViewEdits.h"

namespace tenscope {

std::string Input::name() const
{
    if (const auto* read = file()) {
        return read->path == "-" ? "standard input" : read->path.filename().string();
    }
    return generator() != nullptr ? generator()->name : command()->name();
}

Recipe Recipe::of(Input input)
{
    Recipe recipe{std::move(input)};
    if (const auto* made = recipe.input.generator();
        made != nullptr && recipe.input.steps.empty() && findGenerator(made->name).opensOnSlice) {
        recipe.view = fullestSliceView(made->shape.order());
    }
    return recipe;
}

std::vector<CommandSource> Recipe::commands() const
{
    std::vector<CommandSource> found;
    for (const Input* each : {&input, reference ? &*reference : nullptr}) {
        if (each != nullptr && each->command() != nullptr) {
            found.push_back(*each->command());
        }
    }
    return found;
}

} // namespace tenscope
