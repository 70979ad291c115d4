#include "app/Commands.h"
#include "app/SourceFlags.h"
#include "core/recipe/Description.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace tenscope::app {
namespace {

std::string infoAsJson(const LoadedTensor& loaded)
{
    const SparseTensor& tensor = *loaded.tensor;
    const Summary& summary = loaded.summary;
    std::vector<std::string> notes;
    std::ranges::transform(loaded.report.notes, std::back_inserter(notes), &Note::text);
    // JSON has no infinity, so the least and the greatest of no finite values come out as null.
    const nlohmann::ordered_json info{{"format", loaded.report.format},
                                      {"shape", tensor.shape().sizes()},
                                      {"kind", nameOf(kValueKinds, tensor.info().kind)},
                                      {"fill", tensor.info().fill},
                                      {"nnz", tensor.nnz()},
                                      {"stored_zeros", summary.storedZeros},
                                      {"duplicates", loaded.report.duplicates.count},
                                      {"non_finite", summary.nonFinite},
                                      {"density", tensor.density()},
                                      {"min", summary.min},
                                      {"max", summary.max},
                                      {"sum", summary.sum},
                                      {"notes", notes}};
    return info.dump(2, ' ', false, nlohmann::ordered_json::error_handler_t::replace) + "\n";
}

std::string infoAsText(const LoadedTensor& loaded)
{
    std::string text;
    for (const Fact& fact : describe(loaded)) {
        text += fmt::format("{:<14}{}\n", fact.name, fact.text);
    }
    return text;
}

} // namespace

Action declareInfo(const Flags& flags)
{
    struct Given {
        std::string source;
        bool json = false;
        SourceFlags reading;
        RecipeOutput recipeOutput;
    };
    auto given = std::make_shared<Given>();
    flags.text("SOURCE", " ", kSourceHelp, given->source, true);
    flags.toggle("--json", "As JSON", given->json);
    given->recipeOutput.declare(flags);
    given->reading.declare(flags);
    return [given](Console& console) {
        const Recipe recipe = given->reading.allowedRecipeFor(given->source, console.context());
        if (given->json) {
            setUserNumbering(Numbering::FromOne); // Its notes name modes, and JSON is the same for all.
        }
        const LoadedTensor loaded = console.load(recipe.input);
        given->recipeOutput.save(recipe);
        printResult(given->json ? infoAsJson(loaded) : infoAsText(loaded));
    };
}

} // namespace tenscope::app
