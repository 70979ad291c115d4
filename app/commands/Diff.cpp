#include "app/Json.h"
#include "app/commands/Commands.h"
#include "app/flags/PictureOutput.h"
#include "app/flags/SourceFlags.h"
#include "core/analysis/Compared.h"
#include "core/analysis/Difference.h"
#include "core/ops/LabelMatching.h"
#include "core/tensor/Naming.h"

#include <fmt/format.h>

namespace tenscope::app {
namespace {

struct DiffGiven {
    std::array<std::string, 2> sources;
    Tolerance tolerance;
    std::size_t listed = 10;
    JsonFlags json;
    SourceFlags reading;
    PictureOutput picture;
};

struct DiffResult {
    TensorPtr a;
    TensorPtr b;
    /// Those of A, with the labels that only B has.
    std::vector<ModeInfo> modes;
    Difference difference;
    std::optional<std::string> explanation;
    Diagnosis diagnosis = {};
    /// The text lists these, where others are only rounding.
    std::vector<Difference::Item> realOnes = {};
};

Json diffAsJson(const DiffResult& result)
{
    const Difference& difference = result.difference;
    const auto valueAsJson = [](const std::optional<std::complex<double>>& value) {
        const bool isNumber = value && value->imag() == 0 && std::isfinite(value->real());
        return isNumber ? Json(value->real()) : (value ? Json(describeValue(value)) : Json());
    };
    Json first = Json::array();
    for (const Difference::Item& item : difference.first) {
        std::vector<std::uint64_t> cell(item.cell.size());
        std::ranges::transform(item.cell, cell.begin(), [](Index index) { return toUser(index); });
        first.push_back({{"cell", cell}, {"a", valueAsJson(item.a)}, {"b", valueAsJson(item.b)}});
    }
    return {{"only_a", difference.onlyA},
            {"only_b", difference.onlyB},
            {"changed", difference.changed},
            {"equal", difference.equal},
            {"max_abs_error", difference.maxAbsError},
            {"relative_error", result.diagnosis.relativeError > 0 ? Json(result.diagnosis.relativeError) : Json()},
            {"shape_a", result.a->shape().sizes()},
            {"shape_b", result.b->shape().sizes()},
            {"fills_differ", difference.fillsDiffer},
            {"explanation", result.explanation ? Json(*result.explanation) : Json()},
            {"rounding", result.diagnosis.rounding},
            {"clearing", result.diagnosis.rounding > 0
                             ? Json{{"atol", result.diagnosis.clearing.atol}, {"rtol", result.diagnosis.clearing.rtol}}
                             : Json()},
            {"place", result.diagnosis.place.empty() ? Json() : Json(result.diagnosis.place)},
            {"first", first}};
}

std::string diffAsText(const DiffResult& result)
{
    const Difference& difference = result.difference;
    std::string text;
    if (difference.shapesDiffer) {
        text += fmt::format("the shapes differ: {} in A, {} in B\n", result.a->shape().toString(),
                            result.b->shape().toString());
    }
    if (difference.fillsDiffer) {
        text += fmt::format("the fill values differ: {} in A, {} in B\n", result.a->info().fill, result.b->info().fill);
    }
    text += fmt::format("{}; the greatest error is {}\n", describeCounts(difference),
                        formatRounded(difference.maxAbsError, 6));
    const std::string remark = result.explanation.value_or(result.diagnosis.text());
    text += remark.empty() ? "" : remark + "\n";
    const std::vector<Difference::Item>& listed = result.realOnes.empty() ? difference.first : result.realOnes;
    for (const Difference::Item& item : listed) {
        const bool fits = item.cell.size() == result.a->order() && !difference.shapesDiffer;
        text += fmt::format("{}  A: {}  B: {}\n",
                            fits ? nameOfCells(result.modes, cellsAt(item.cell)) : formatCoordinate(item.cell),
                            describeValue(item.a), describeValue(item.b));
    }
    const std::uint64_t more = difference.onlyA + difference.onlyB + difference.changed - listed.size();
    return text + (more > 0 && !difference.first.empty() ? fmt::format("and {} more\n", formatCount(more)) : "");
}

void runDiff(const DiffGiven& given, Console& console)
{
    if (given.sources[0] == "-" && given.sources[1] == "-") {
        throw UsageError("only one of the two can be standard input");
    }
    given.json.useNumbering();
    const Context& context = console.context();
    Recipe recipe = given.picture.appliedTo(given.reading.allowedRecipeFor(given.sources[0], context).panels().front());
    if (given.picture.hasSelection()) {
        const std::string text = "--select narrows only a picture; to compare a part, give a step like 'narrow 3 5:5'";
        given.picture.isWanted() ? console.note("diff", {{Note::Topic::Parameters, text}}) : throw UsageError(text);
    }
    const Input reference = given.reading.allowedRecipeFor(given.sources[1], context).input;
    recipe.reference = reference;
    recipe.view.compare.tolerance = given.tolerance;
    const LoadedTensor a = console.load(recipe.input);
    const LoadedTensor b = console.load(reference);
    if (given.picture.isWanted()) {
        given.picture.draw(recipe, compareLoaded(a, b, recipe.view.compare, context), console);
    }
    const MatchedTensors matched = matchLabels(*a.tensor, *b.tensor, context);
    const SparseTensor& first = matched.a ? *matched.a : *a.tensor;
    const SparseTensor& second = matched.b ? *matched.b : *b.tensor;
    console.note("diff", matched.notes);
    DiffResult result{a.tensor,
                      b.tensor,
                      first.info().modes,
                      differenceOf(first, second, given.tolerance, given.listed, context),
                      {}};
    if (result.difference.onlyA + result.difference.onlyB + result.difference.changed > 0) {
        result.explanation = explainDifference(first, second, given.tolerance, context);
        result.diagnosis =
            first.order() == second.order() ? diagnose(first, second, given.tolerance, context) : Diagnosis();
    }
    if (result.diagnosis.rounding > 0 && result.diagnosis.real > 0) {
        result.realOnes = differenceOf(first, second, result.diagnosis.clearing, given.listed, context).first;
    }
    std::vector<Note> notes = matched.notes;
    for (const auto& [name, loaded] : {std::pair{"A: ", &a}, {"B: ", &b}}) {
        for (const Note& note : loaded->report.notes) {
            notes.push_back({note.topic, name + note.text});
        }
    }
    if (!given.picture.takesStandardOutput()) {
        given.json.isWanted() ? printJson(diffAsJson(result), notes) : printResult(diffAsText(result));
    }
    console.setFound(result.difference.any());
}

} // namespace

Action declareDiff(const Flags& flags)
{
    auto given = std::make_shared<DiffGiven>();
    flags.text("A", " ", kSourceHelp, given->sources[0], true);
    flags.text("B", " ", "The one to hold it against", given->sources[1], true);
    flags.parsed("--atol", "X", "Values are equal if |a - b| <= atol + rtol |b| (default: 0)", given->tolerance.atol,
                 Tolerance::parse);
    flags.parsed("--rtol", "X", "See --atol (default: 0)", given->tolerance.rtol, Tolerance::parse);
    flags.toggle("--strict", "A stored zero differs from an absent cell", given->tolerance.strict);
    flags.parsed("--first", "N", "List this many differences (default: 10)", given->listed,
                 [](const std::string& text) {
                     return std::stoul(Parameter{"it", "", Parameter::Type::Integer, "", {0, 100000}}.checked(text));
                 });
    given->json.declare(flags);
    given->picture.declare(flags, "Also draw the differences to this picture file");
    given->reading.declare(flags);
    return [given](Console& console) { runDiff(*given, console); };
}

} // namespace tenscope::app
