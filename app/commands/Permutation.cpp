#include "app/commands/Commands.h"
#include "app/flags/SourceFlags.h"
#include "core/ops/order/OrderFile.h"
#include "core/tensor/Naming.h"

namespace tenscope::app {

Action declarePermutation(const Flags& flags)
{
    struct Given {
        std::string source;
        std::string target;
        std::string modes;
        SourceFlags reading;
    };
    auto given = std::make_shared<Given>();
    flags.text("SOURCE", " ", kSourceHelp, given->source, true);
    flags.text("-o,--output", "FILE",
               "A .csv table of all modes, with groups and labels; or a text file of one index to a line; - is "
               "standard output",
               given->target, true);
    flags.text("--modes", "MODES", "The modes to write (default: those that the steps have renumbered)", given->modes,
               false);
    given->reading.declare(flags);
    return [given](Console& console) {
        const Recipe recipe = given->reading.allowedRecipeFor(given->source, console.context());
        recipe.requireNotRead(given->target);
        const TensorPtr tensor = console.load(recipe.input).tensor;
        const ChosenModes modes = given->modes.empty() ? ChosenModes() : findModes(tensor->info(), given->modes);
        console.note(given->target, atPlace(given->target, [&] {
                         return writeOrder(*tensor, modes, given->target, console.context());
                     }));
    };
}

} // namespace tenscope::app
