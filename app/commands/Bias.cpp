#include "app/QtApplication.h"
#include "app/commands/Commands.h"
#include "app/flags/GeneratorFlags.h"
#include "app/flags/ViewFlags.h"
#include "core/recipe/Caption.h"
#include "ui/figure/QtText.h"
#include "ui/figure/export/Picture.h"
#include "ui/figure/export/PictureFile.h"
#include "ui/figure/scenes/BiasFigure.h"

namespace tenscope::app {

Action declareBias(const Flags& flags)
{
    struct Given {
        GeneratorFlags generator;
        std::string picture;
        ViewFlags view;
    };
    auto given = std::make_shared<Given>();
    flags.text("-o,--output", "PICTURE", "Also plot each mode's entries per index to this picture file", given->picture,
               false);
    given->generator.declare(flags);
    given->view.declare(flags, {Option::Group::Page});

    return [given](Console& console) {
        if (!given->picture.empty()) {
            ui::requirePictureName(given->picture);
        }
        const Recipe recipe = given->view.appliedTo(given->generator.plan({}, console.context()).recipe);
        recipe.requireNotRead(given->picture);
        BiasReport report;
        console.withProgress("running seeds",
                             [&](const Context& context) { report = studyBias(recipe.input, context); });
        if (!given->picture.empty()) {
            const QtApplication application(QtApplication::Use::Pictures);
            const ui::Surface surface = ui::surfaceOf(recipe.figure);
            const auto paint = [&](QPainter& painter) {
                ui::paintBias(painter, surface, report, ui::toQt(titleOf(recipe)));
            };
            ui::savePicture({.surface = surface, .paint = paint, .dpi = recipe.figure.dpi}, given->picture);
        }
        for (const std::string& sentence : given->picture == "-" ? std::vector<std::string>() : report.sentences()) {
            printResult(sentence + "\n");
        }
    };
}

} // namespace tenscope::app
