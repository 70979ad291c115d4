#include "core/recipe/Recipe.h"

#include "core/render/ViewEdits.h"

namespace tenscope {

std::string Input::name() const
{
    if (const auto* read = file()) {
        return read->path == "-" ? "standard input" : read->path.filename().string();
    }
    return generator()->name;
}

Recipe Recipe::of(Source source)
{
    Recipe recipe{{std::move(source)}};
    if (const auto* made = recipe.input.generator();
        made != nullptr && findRow(generators(), made->name, "generator").opensOnSlice) {
        recipe.view = fullestSliceView(made->shape.order());
    }
    return recipe;
}

} // namespace tenscope
