#include "app/QtApplication.h"
#include "app/commands/Commands.h"
#include "app/flags/GeneratorFlags.h"
#include "app/flags/ViewFlags.h"
#include "core/platform/OutputFile.h"
#include "ui/figure/QtText.h"
#include "ui/figure/export/FigureFiles.h"
#include "ui/figure/export/Picture.h"
#include "ui/figure/export/PictureFile.h"
#include "ui/figure/scenes/SheetFigure.h"

namespace tenscope::app {

Action declareSweep(const Flags& flags)
{
    struct Given {
        GeneratorFlags generator;
        std::vector<SweepAxis> axes;
        std::string picture;
        std::string table;
        ViewFlags view;
    };
    auto given = std::make_shared<Given>();
    flags.text("-o,--output", "PICTURE", "The picture to write; a .gif or .mp4 plays the values of one key",
               given->picture, true);
    flags.text("--table", "OUT.csv", "Also write each tile's statistics; - is standard output", given->table, false);
    flags.repeated("--vary", "KEY=A,B,C",
                   "A parameter, seed or a symbol of the shape; once or twice. 1:6 lists a range",
                   [given](const std::string& text) { given->axes.push_back(SweepAxis::parse(text)); });
    given->generator.declareRecipes(flags);
    given->generator.declare(flags);
    given->view.declare(flags, {Option::Group::Colors, Option::Group::Page});

    return [given](Console& console) {
        const QString type = ui::typeOf(given->picture);
        const bool isAnimated = ui::isAnimationType(type);
        isAnimated ? ui::requireFigureName(given->picture, {.allSlices = true})
                   : ui::requirePictureName(given->picture);
        Sweep sweep = given->generator.plan(given->axes, console.context());
        for (std::size_t tile = 0; tile < sweep.tileCount(); ++tile) {
            const Recipe ofTile{{sweep.sourceOf(tile), sweep.recipe.input.steps}};
            ofTile.requireNotRead(given->picture);
            ofTile.requireNotRead(given->table);
        }
        if (std::filesystem::path(given->table).lexically_normal() ==
            std::filesystem::path(given->picture).lexically_normal()) {
            throw UsageError("the picture and the table need different names");
        }
        sweep.recipe = given->view.appliedTo(sweep.recipe);
        sweep.typed = given->view.typed();
        const ui::Surface surface = ui::surfaceOf(sweep.recipe.figure);
        const ui::PictureSeries series = isAnimated ? ui::seriesOfSweep(sweep) : ui::PictureSeries();
        Sheet sheet;
        if (!isAnimated || !given->table.empty()) {
            const PixelSize room = isAnimated ? PixelSize{1, 1} : ui::TileLayout::of(surface, sweep.axes).roomPixels();
            console.withProgress("sweeping", [&](const Context& context) {
                sheet = runSweep(sweep, room, surface.background, context);
            });
        }
        console.note("sweep", sheet.notes());
        const QtApplication application(QtApplication::Use::Pictures);
        if (isAnimated) {
            console.withProgress("drawing", [&](const Context& context) {
                console.note(given->picture, ui::writeAnimation(series, given->picture, type, context));
            });
        } else {
            const QString title = ui::toQt(sweep.recipe.figure.title.value_or(sweep.title()));
            const auto paint = [&](QPainter& painter) { ui::paintSheet(painter, surface, sheet, title); };
            ui::savePicture({.surface = surface, .paint = paint, .dpi = sweep.recipe.figure.dpi}, given->picture);
        }
        if (!given->table.empty()) {
            atPlace(given->table, [&] { writeFile(given->table, sheetAsCsv(sheet)); });
        }
    };
}

} // namespace tenscope::app
