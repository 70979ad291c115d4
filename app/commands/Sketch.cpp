#include "app/commands/Commands.h"
#include "app/flags/SourceFlags.h"
#include "core/generate/like/SketchFile.h"
#include "core/platform/OutputFile.h"

namespace tenscope::app {

Action declareSketch(const Flags& flags)
{
    struct Given {
        std::string source;
        std::string target;
        SourceFlags reading;
    };
    auto given = std::make_shared<Given>();
    flags.text("SOURCE", " ", kSourceHelp, given->source, true);
    flags.text("-o,--output", "OUT.sketch", "The file to write, of at most 256 KiB; - is standard output",
               given->target, true);
    given->reading.declare(flags);
    return [given](Console& console) {
        const Recipe recipe = given->reading.allowedRecipeFor(given->source, console.context());
        recipe.requireNotRead(given->target);
        const TensorPtr tensor = console.load(recipe.input).tensor;
        console.withProgress("sketching", [&](const Context& context) {
            const std::string text = sketchToText(sketchOf(*tensor, context));
            atPlace(given->target, [&] { writeFile(given->target, text); });
        });
    };
}

} // namespace tenscope::app
