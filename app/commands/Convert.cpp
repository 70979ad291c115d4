#include "app/commands/Commands.h"
#include "app/flags/SourceFlags.h"
#include "core/io/TensorFile.h"

namespace tenscope::app {

Action declareConvert(const Flags& flags)
{
    struct Given {
        std::string source;
        std::string target;
        std::string format;
        SourceFlags reading;
        RecipeOutput recipeOutput;
    };
    auto given = std::make_shared<Given>();
    flags.text("SOURCE", " ", kSourceHelp, given->source, true);
    flags.text("OUT", " ", kTargetHelp, given->target, true);
    declareTargetFormat(flags, given->format);
    given->recipeOutput.declare(flags);
    given->reading.declare(flags);
    return [given](Console& console) {
        formatForWriting(given->target, given->format); // A wrong name is refused before the long read, not after.
        Recipe recipe = given->reading.allowedRecipeFor(given->source, console.context());
        console.convert(recipe.input, given->target, given->format);
        if (recipe.input.reads(given->target)) {
            recipe.input = {TensorFileSource{given->target}}; // The file now holds the result of the steps.
        }
        given->recipeOutput.save(recipe);
    };
}

} // namespace tenscope::app
