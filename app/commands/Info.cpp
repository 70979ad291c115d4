#include "app/Json.h"
#include "app/commands/Commands.h"
#include "app/flags/Inspection.h"
#include "core/recipe/Description.h"

#include <fmt/format.h>

namespace tenscope::app {
namespace {

Json infoAsJson(const LoadedTensor& loaded)
{
    const SparseTensor& tensor = *loaded.tensor;
    const Summary& summary = loaded.summary;
    return {{"format", loaded.report.format},
            {"shape", tensor.shape().sizes()},
            {"kind", nameOf(kValueKinds, tensor.info().kind)},
            {"fill", tensor.info().fill},
            {"nnz", summary.entries},
            {"stored_zeros", summary.storedZeros},
            {"duplicates", loaded.report.mayHideDuplicates ? Json() : Json(loaded.report.duplicates.count)},
            {"non_finite", summary.nonFinite},
            {"density", summary.densityIn(tensor.shape())},
            {"min", summary.min},
            {"max", summary.max},
            {"sum", summary.sum}};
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
    auto given = std::make_shared<Inspection>();
    given->declare(flags);
    return [given](Console& console) {
        const LoadedTensor loaded = given->load(console, passingBy());
        given->wantsJson() ? printJson(infoAsJson(loaded), loaded.report.notes) : printResult(infoAsText(loaded));
    };
}

} // namespace tenscope::app
