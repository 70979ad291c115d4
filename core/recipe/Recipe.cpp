#include "core/recipe/Recipe.h"

#include "core/ops/StepText.h"
#include "core/render/view/ViewEdits.h"

namespace tenscope {

std::vector<std::filesystem::path> Input::files() const
{
    std::vector<std::filesystem::path> files = source->files();
    for (const std::string& step : steps) {
        withStepFile(step, [&](const std::string& path) { return files.emplace_back(path).string(); });
    }
    return files;
}

Recipe Recipe::of(Input input)
{
    Recipe recipe{std::move(input)};
    if (const auto shape = recipe.input.source.tuning().shape;
        shape && recipe.input.steps.empty() && recipe.input.source->opensOnSlice()) {
        recipe.view = fullestSliceView(shape->order());
    }
    return recipe;
}

std::vector<CommandSource> Recipe::commands() const
{
    std::vector<CommandSource> found;
    for (const Input* each : {&input, reference ? &*reference : nullptr}) {
        if (each != nullptr && each->source->command() != nullptr) {
            found.push_back(*each->source->command());
        }
    }
    return found;
}

} // namespace tenscope
