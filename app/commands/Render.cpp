#include "app/commands/Commands.h"
#include "app/flags/PictureOutput.h"
#include "app/flags/SourceFlags.h"
#include "core/recipe/RecipeLoader.h"

namespace tenscope::app {

Action declareRender(const Flags& flags)
{
    struct Given {
        std::vector<std::string> sources;
        SourceFlags reading;
        PictureOutput picture;
        RecipeOutput recipeOutput;
    };
    auto given = std::make_shared<Given>();
    flags.texts("SOURCE",
                std::string(kSourceHelp) + ". Several make one figure, and every flag and step applies to each",
                given->sources);
    given->picture.declare(
        flags, "A .png, .svg, .pdf or other picture; a .gif or .mp4 with --along; or .npy for the binned numbers");
    given->recipeOutput.declare(flags);
    given->reading.declare(flags);

    return [given](Console& console) {
        if (!given->picture.isWanted() && !given->recipeOutput.isWanted()) {
            throw UsageError("say where the picture goes, with -o PICTURE or --terminal");
        }
        if (std::ranges::count(given->sources, "-") > 1) {
            throw UsageError("only one source can be standard input");
        }
        std::vector<Recipe> panels;
        for (const std::string& source : given->sources) {
            std::ranges::move(given->reading.allowedRecipeFor(source, console.context()).panels(),
                              std::back_inserter(panels));
        }
        if (given->sources.size() > 1) {
            // These were meant for the first source on its own.
            FigureOptions& figure = panels.front().figure;
            figure.title.reset();
            if (std::ranges::any_of(panels,
                                    [&](const Recipe& panel) { return panel.figure.legend != figure.legend; })) {
                figure.legend.reset();
            }
            figure.captions.clear();
            figure.grid = {};
        }
        const Recipe recipe = given->picture.appliedTo(Recipe::ofPanels(std::move(panels)));
        LoadedTensor loaded;
        const auto application = given->picture.startQtDuring(recipe, [&] {
            console.withProgress("reading", [&](const Context& context) {
                loaded = RecipeLoader(0, given->picture.takesOnePass(recipe) ? Beyond::Stream : Beyond::Disk)
                             .load(recipe, recipe.figure.size, context);
            });
        });
        for (std::size_t place = 0; const Recipe& panel : recipe.panels()) {
            console.note(panel.input.name(), loaded.panel(place++).report.notes);
        }
        given->recipeOutput.save(given->picture.draw(recipe, loaded, console));
    };
}

} // namespace tenscope::app
