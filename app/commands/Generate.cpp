#include "app/commands/Commands.h"
#include "app/flags/GeneratorFlags.h"
#include "app/flags/SourceFlags.h"
#include "core/io/TensorFile.h"
#include "core/lab/TacoFolder.h"
#include "core/ops/Steps.h"

namespace tenscope::app {
namespace {

struct GenerateGiven {
    GeneratorFlags generator;
    std::string target;
    std::string format;
    bool tacoCache = false;
    std::string variant;
    bool force = false;
    RecipeOutput recipeOutput;
};

/// Turns the recipe into that of the file in TACO's folder, and returns its tensor.
TensorPtr fromTacoFolder(Recipe& recipe, const GenerateGiven& given, Console& console)
{

    try {
        TacoTensor found = obtainTacoTensor(recipe.input.source, given.variant, given.force, console.context());
        console.note(recipe.input.name(), {found.note});
        recipe.input.source = found.source;
        for (const std::string& step : recipe.input.steps) {
            found.tensor = applyStep(*found.tensor, step, console.context());
        }
        return found.tensor;
    } catch (const UnfitTacoFile& unfit) {
        throw Error(std::string(unfit.what()) + "; --force replaces the file");
    }
}

void runGenerate(GenerateGiven& given, Console& console)
{
    if (!given.tacoCache && (given.force || !given.variant.empty())) {
        throw UsageError("--variant and --force go with --taco-cache");
    }
    if (!given.target.empty()) {
        formatForWriting(given.target, given.format); // A wrong name is refused before the work, not after.
    } else if (!given.tacoCache && !given.recipeOutput.isWanted()) {
        throw UsageError("say where the tensor goes, with -o OUT");
    }
    given.generator.suggestPreset(given.variant);
    Recipe recipe = given.generator.plan({}, console.context()).recipe;
    recipe.requireNotRead(given.target);
    if (!given.tacoCache) {
        given.target.empty() ? void(console.load(recipe.input, passingBy()))
                             : console.convert(recipe.input, given.target, given.format);
    } else if (const TensorPtr tensor = fromTacoFolder(recipe, given, console); !given.target.empty()) {
        console.write(*tensor, given.target, given.format);
    }
    given.recipeOutput.save(recipe);
}

} // namespace

Action declareGenerate(const Flags& flags)
{
    auto given = std::make_shared<GenerateGiven>();
    flags.text("-o,--output", "OUT", kTargetHelp, given->target, false);
    declareTargetFormat(flags, given->format);
    given->recipeOutput.declare(flags);
    given->generator.declare(flags);
    const Flags taco = flags.group("TACO's tensor folder");
    taco.toggle("--taco-cache", "Keep or write $TACO_TENSOR_PATH/minmax/minmax-ORDER[-VARIANT].tns", given->tacoCache);
    taco.text("--variant", "NAME", "The end of that name. A preset's name also applies the preset", given->variant,
              false);
    taco.toggle("--force", "Replace the file that is there", given->force);
    return [given](Console& console) { runGenerate(*given, console); };
}

} // namespace tenscope::app
