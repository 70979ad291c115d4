#include "app/Json.h"
#include "app/commands/Commands.h"
#include "app/flags/PictureOutput.h"
#include "app/flags/SourceFlags.h"
#include "core/lab/OrderingSurvey.h"
#include "core/recipe/Caption.h"

#include <fmt/format.h>

namespace tenscope::app {
namespace {

Json orderingsAsJson(const OrderingSurvey& survey)
{
    const SparseTensor& tensor = *survey.finished().front().loaded.tensor;
    Json json{{"shape", tensor.shape().sizes()},
              {"nnz", tensor.nnz()},
              {"tile_side", tileSideFor(tensor.shape())},
              {"orderings", Json::array()},
              {"best", Json::object()}};
    const auto orNull = [](const std::string& text) { return text.empty() ? Json() : Json(text); };
    for (const OrderingTrial& trial : survey.finished()) {
        Json row{{"name", trial.name},
                 {"step", orNull(trial.step)},
                 {"found", orNull(trial.groups)},
                 {"refused", orNull(trial.refusal)},
                 {"best", Json::array()}};
        for (std::size_t measure = 0; measure < trial.measures.size(); ++measure) {
            const std::string name(orderingMeasures()[measure].name);
            const std::optional<std::uint64_t> number = trial.measures[measure];
            row[name] = number ? Json(*number) : Json();
            if (survey.isBest(trial, measure)) {
                row["best"].push_back(name);
                json["best"].emplace(name, trial.name);
            }
        }
        json["orderings"].push_back(row);
    }
    return json;
}

std::string orderingsAsText(const OrderingSurvey& survey)
{
    const OrderingTrial& original = survey.finished().front();
    const auto lineOf = [&](std::string_view name, const std::function<std::string(std::size_t)>& cellOf,
                            std::string_view remark) {
        std::string line = fmt::format("{:<10}", name);
        for (std::size_t measure = 0; measure < original.measures.size(); ++measure) {
            line += original.measures[measure] ? fmt::format("{:>20}", cellOf(measure)) : "";
        }
        return std::string(trimmed(fmt::format("{}  {}", line, remark))) + "\n";
    };
    std::string text = lineOf(
        "ordering",
        [&](std::size_t measure) { return orderingMeasures()[measure].words(original.loaded.tensor->shape()) + "  "; },
        "");
    for (const OrderingTrial& trial : survey.finished()) {
        const auto cellOf = [&](std::size_t measure) {
            const std::optional<std::uint64_t> number = trial.measures[measure];
            return number ? formatCount(*number).append(survey.isBest(trial, measure) ? kBestMark : "  ") : "";
        };
        text += lineOf(trial.name, cellOf, trial.refusal.empty() ? trial.groups : "refused");
    }
    return text;
}

} // namespace

Action declareOrderings(const Flags& flags)
{
    struct Given {
        std::string source;
        JsonFlags json;
        SourceFlags reading;
        PictureOutput picture;
    };
    auto given = std::make_shared<Given>();
    flags.text("SOURCE", " ", kSourceHelp, given->source, true);
    given->json.declare(flags);
    given->picture.declare(flags, "Also draw them side by side, as a .png, .svg, .pdf or other picture");
    given->reading.declare(flags);
    return [given](Console& console) {
        given->json.useNumbering();
        if (given->picture.takesStandardOutput() && given->json.isWanted()) {
            throw UsageError("--json and -o - cannot both go to standard output");
        }
        const Recipe recipe = given->reading.allowedRecipeFor(given->source, console.context());
        given->picture.appliedTo({recipe.input}); // A wrong name is refused before the long work, not after.
        OrderingSurvey survey(recipe.input, console.load(recipe.input));
        console.withProgress("reordering", [&](const Context& context) {
            while (!survey.isComplete()) {
                survey.tryNext(context);
            }
        });
        for (const OrderingTrial& trial : survey.finished()) {
            console.note(given->source, trial.refusal.empty() ? std::vector<Note>()
                                                              : std::vector{Note{Note::Topic::Layout, trial.refusal}});
        }
        if (given->picture.isWanted()) {
            given->picture.draw(given->picture.appliedTo(survey.recipe(recipe.view)), survey.loaded(), console);
        }
        if (given->json.isWanted()) {
            printJson(orderingsAsJson(survey), survey.finished().front().loaded.report.notes);
        } else if (!given->picture.takesStandardOutput()) {
            printResult(orderingsAsText(survey));
        }
    };
}

} // namespace tenscope::app
