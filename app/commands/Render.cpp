#include "app/commands/Commands.h"
#include "app/flags/PictureOutput.h"
#include "app/flags/SourceFlags.h"
#include "core/recipe/RecipeLoader.h"

namespace tenscope::app {

Action declareRender(const Flags& flags)
{
    struct Given {
        std::string source;
        SourceFlags reading;
        PictureOutput picture;
        RecipeOutput recipeOutput;
    };
    auto given = std::make_shared<Given>();
    flags.text("SOURCE", " ", kSourceHelp, given->source, true);
    given->picture.declare(flags, "A .png, .svg, .pdf or other picture; or .npy for the binned numbers");
    given->recipeOutput.declare(flags);
    given->reading.declare(flags);

    return [given](Console& console) {
        if (!given->picture.isWanted()) {
            throw UsageError("say where the picture goes, with -o PICTURE or --terminal");
        }
        const Recipe recipe =
            given->picture.appliedTo(given->reading.allowedRecipeFor(given->source, console.context()));
        LoadedTensor loaded;
        console.withProgress("reading", [&](const Context& context) {
            loaded = RecipeLoader(0).load(recipe, recipe.figure.size, context);
        });
        console.note(recipe.input.name(), loaded.report.notes);
        given->recipeOutput.save(given->picture.draw(recipe, loaded, console));
    };
}

} // namespace tenscope::app
