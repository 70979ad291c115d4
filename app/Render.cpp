#include "app/Commands.h"
#include "app/QtApplication.h"
#include "app/SourceFlags.h"
#include "app/ViewFlags.h"
#include "ui/figure/Picture.h"

namespace tenscope::app {

Action declareRender(const Flags& flags)
{
    struct Given {
        std::string source;
        std::string picture;
        bool bare = false;
        std::set<Overlay> overlays;
        SourceFlags reading;
        ViewFlags view;
        RecipeOutput recipeOutput;
    };
    auto given = std::make_shared<Given>();
    flags.text("SOURCE", " ", kSourceHelp, given->source, true);
    flags.text("-o,--output", "PICTURE", "The PNG file to write", given->picture, true);
    given->recipeOutput.declare(flags);
    given->view.declare(flags);
    flags.group("View").repeated(
        "--overlay", "NAME", withNames("For a recipe of minmax", kOverlays),
        [given](const std::string& name) { given->overlays.insert(findRow(kOverlays, name, "name").value); });
    flags.group("View").toggle("--bare", "Only the data, stretched to that size, on white", given->bare);
    given->view.declareLayout(flags);
    given->reading.declare(flags);

    return [given](Console& console) {
        ui::requirePictureName(given->picture);
        Recipe recipe = given->view.appliedTo(given->reading.allowedRecipeFor(given->source, console.context()));
        recipe.figure.bare = recipe.figure.bare || given->bare;
        recipe.view.overlays.insert(given->overlays.begin(), given->overlays.end());
        const LoadedTensor loaded = console.load(recipe.input);
        if (!given->overlays.empty() && (!loaded.trace || recipe.figure.bare)) {
            throw UsageError(
                "overlays need a figure with axes, and the recipe of a generator that has a trace, without steps");
        }
        const auto application =
            recipe.figure.bare ? nullptr : std::make_unique<QtApplication>(QtApplication::Use::Pictures);
        const QImage picture = atPlace(recipe.input.name(), [&] {
            given->view.requireAxesIn(loaded.tensor->shape());
            return ui::drawPicture(recipe, loaded, console.context());
        });
        ui::savePicture(picture, given->picture);
        given->recipeOutput.save(recipe);
    };
}

} // namespace tenscope::app
