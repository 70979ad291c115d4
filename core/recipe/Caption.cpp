#include "core/recipe/Caption.h"

#include "core/analysis/Statistics.h"
#include "core/analysis/structure/Rhythm.h"
#include "core/analysis/structure/Structure.h"
#include "core/tensor/Naming.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace tenscope {
namespace {

using Subject = const CaptionSubject&;

struct CaptionField {
    std::string_view name;
    std::string (*text)(Subject, const Context&);
};

SquareStatistics squareFiguresOf(Subject subject, const Context& context)
{
    const Plane& plane = subject.plane;
    if (subject.loaded.report.streamed || plane.shape.order() < 2) {
        throw UsageError("it needs two modes, and a tensor that fits the memory budget");
    }
    const SparseTensor& tensor = *subject.loaded.tensor;
    if (tensor.shape()[plane.rowMode] == tensor.shape()[plane.columnMode]) {
        return squareStatisticsOf(tensor, plane.rowMode, plane.columnMode, context);
    }
    SquareStatistics figures{.patternSymmetry = 0, .valueSymmetry = 0};
    for (std::size_t i = 0; i < tensor.nnz(); ++i) {
        const Index row = tensor.indices(plane.rowMode)[i];
        const Index column = tensor.indices(plane.columnMode)[i];
        std::uint64_t& width = row > column ? figures.lowerBandwidth : figures.upperBandwidth;
        width = std::max<std::uint64_t>(width, std::max(row, column) - std::min(row, column));
    }
    return figures;
}

std::string sliceOf(Subject subject, const Context& /*context*/)
{
    const Plane& plane = subject.plane;
    std::vector<std::string> parts;
    for (std::size_t mode = 0; mode < plane.shape.order(); ++mode) {
        if (mode != plane.rowMode && mode != plane.columnMode && plane.selection[mode].size() == 1) {
            parts.push_back(isolated(subject.loaded.tensor->modeName(mode)) + " = " +
                            labelOrIndex(plane.modes[mode], plane.selection[mode].begin));
        }
    }
    return fmt::to_string(fmt::join(parts, ", "));
}

template <double Summary::* Figure>
std::string valueFigure(Subject subject, const Context& /*context*/)
{
    return subject.loaded.summary.hasFiniteValues() ? formatRounded(subject.loaded.summary.*Figure, 4) : "none";
}

const SparseTensor& tensorInMemory(Subject subject)
{
    if (subject.loaded.report.streamed) {
        throw UsageError("it needs a tensor that fits the memory budget");
    }
    return *subject.loaded.tensor;
}

std::string structureText(const StructureFigure& figure, Subject subject, const Context& context)
{
    const auto number = figure.of(structureOf(tensorInMemory(subject), context, figure.stage));
    if (!number) {
        throw UsageError(figure.stage == StructureFigure::Stage::Factor ? "it needs a square matrix"
                                                                        : "it needs a matrix");
    }
    return formatCount(*number);
}

/// Each mode is named if several have periods.
std::string periodsText(Subject subject, const Context& context)
{
    const SparseTensor& tensor = tensorInMemory(subject);
    std::vector<std::string> named;
    std::vector<std::uint64_t> last;
    const auto periods = periodsOfModes(tensor, context);
    for (std::size_t mode = 0; mode < tensor.order(); ++mode) {
        if (!periods[mode].empty()) {
            named.push_back(describePeriods(last = periods[mode]) + " in " + isolated(tensor.modeName(mode)));
        }
    }
    return named.size() > 1 ? fmt::to_string(fmt::join(named, "; ")) : describePeriods(last);
}

constexpr auto kCaptionFields = std::to_array<CaptionField>({
    {"name",
     [](Subject s, const Context&) {
         return s.input.name() + (s.input.source->part().empty() ? "" : ": " + s.input.source->part());
     }},
    {"title", [](Subject s, const Context&) { return s.input.title(); }},
    {"steps", [](Subject s, const Context&) { return s.input.steps.empty() ? "original" : s.input.describeSteps(); }},
    {"slice", sliceOf},
    {"shape", [](Subject s, const Context&) { return s.loaded.tensor->shape().toString(" × "); }},
    {"nnz", [](Subject s, const Context&) { return formatCount(s.loaded.summary.entries); }},
    {"density",
     [](Subject s, const Context&) { return formatShare(s.loaded.summary.densityIn(s.loaded.tensor->shape()), 2); }},
    {"min", valueFigure<&Summary::min>},
    {"max", valueFigure<&Summary::max>},
    {"sum", valueFigure<&Summary::sum>},
    {"bandwidth",
     [](Subject s, const Context& c) {
         const SquareStatistics figures = squareFiguresOf(s, c);
         return formatCount(std::max(figures.lowerBandwidth, figures.upperBandwidth));
     }},
    {"lower_bandwidth", [](Subject s, const Context& c) { return formatCount(squareFiguresOf(s, c).lowerBandwidth); }},
    {"upper_bandwidth", [](Subject s, const Context& c) { return formatCount(squareFiguresOf(s, c).upperBandwidth); }},
    {"symmetry", [](Subject s, const Context& c) { return formatShare(squareFiguresOf(s, c).patternSymmetry); }},
    {"periods", periodsText},
});

/// The figures are those of the input's own tensor, also in a comparison.
std::string fieldText(std::string_view name, Subject subject, const Context& context)
{
    const Tuning tuning = subject.input.source.tuning();
    const Arguments arguments(tuning.parameters, tuning.settings);
    const bool isBuiltIn = std::ranges::count(kCaptionFields, name, &CaptionField::name) > 0;
    if (!isBuiltIn && arguments.has(name)) {
        return shownSetting(findRow(tuning.parameters, name, "parameter"), arguments.text(name));
    }
    if (name == "seed" && subject.input.source.isTunable()) {
        return std::to_string(tuning.seed);
    }
    const std::string key = lowercased(name);
    if (std::ranges::count(captionFields(), key) == 0) {
        throw UsageError(unknownName("caption field", name, captionFields()));
    }
    const LoadedTensor& own =
        subject.loaded.own().tensor->order() == subject.plane.shape.order() ? subject.loaded.own() : subject.loaded;
    const CaptionSubject asked{subject.input, own, subject.plane};
    const auto figure = std::ranges::find(structureFigures(), key, &StructureFigure::name);
    return atPlace("{" + key + "}", [&] {
        return figure != structureFigures().end() ? structureText(*figure, asked, context)
                                                  : findRow(kCaptionFields, key, "caption field").text(asked, context);
    });
}

bool haveOneSource(const std::vector<Recipe>& panels)
{
    return std::ranges::all_of(
        panels, [&](const Recipe& panel) { return panel.input.source.title() == panels[0].input.source.title(); });
}

} // namespace

std::string expandCaption(std::string_view caption, const CaptionSubject& subject, const Context& context)
{
    std::string text;
    for (std::size_t at = 0; at < caption.size(); ++at) {
        const std::string_view rest = caption.substr(at);
        if (rest.starts_with("{{") || rest.starts_with("}}")) {
            text += caption[++at];
        } else if (const std::size_t length = rest.find('}');
                   rest.starts_with('{') && length != std::string_view::npos) {
            text += fieldText(trimmed(rest.substr(1, length - 1)), subject, context);
            at += length;
        } else {
            text += caption[at];
        }
    }
    return text;
}

std::vector<std::string_view> captionFields()
{
    std::vector<std::string_view> names = namesOf(kCaptionFields);
    std::ranges::copy(namesOf(structureFigures()), std::back_inserter(names));
    return names;
}

std::string escapedCaption(std::string_view text)
{
    std::string caption;
    for (const char letter : text) {
        caption.append(letter == '{' || letter == '}' ? 2 : 1, letter);
    }
    return caption;
}

std::vector<std::string> captionsOf(const Recipe& recipe)
{
    const std::vector<Recipe> panels = recipe.panels();
    const std::vector<std::string>& given = recipe.figure.captions;
    if (given.size() > 1 && given.size() != panels.size()) {
        throw UsageError(fmt::format("there are {} captions for {}; give one for each, or one for all", given.size(),
                                     counted(panels.size(), "source", "sources")));
    }
    if (!given.empty()) {
        return given.size() > 1 ? given : std::vector(panels.size(), given.front());
    }
    const bool haveOneInput =
        std::ranges::all_of(panels, [&](const Recipe& panel) { return panel.input == recipe.input; });
    std::vector<std::string> captions;
    for (const Recipe& panel : panels) {
        const bool isSliced = std::ranges::any_of(panel.view.choices, &ModeChoice::isSlice);
        const std::string input = (haveOneSource(panels) ? "{steps}" : "{title}") +
                                  (panel.reference ? " against " + escapedCaption(panel.reference->title()) : "");
        captions.push_back(isSliced ? (haveOneInput ? "{slice}" : input + ", {slice}") : input);
    }
    return captions;
}

bool captionsNeedEntries(const Recipe& recipe)
{
    std::vector<std::string_view> parts = namesOf(structureFigures());
    parts.insert(parts.end(), {"bandwidth", "symmetry", "periods"});
    const std::string all = lowercased(fmt::to_string(fmt::join(recipe.figure.captions, " ")));
    return std::ranges::any_of(parts, [&](std::string_view part) { return all.find(part) != std::string::npos; });
}

std::string titleOf(const Recipe& recipe)
{
    if (recipe.figure.title) {
        return *recipe.figure.title;
    }
    if (!recipe.morePanels.empty()) {
        return haveOneSource(recipe.panels()) ? recipe.input.source.title()
                                              : counted(recipe.morePanels.size() + 1, "tensor", "tensors");
    }
    return recipe.reference ? fmt::format("A: {}    B: {}", recipe.input.title(), recipe.reference->title())
                            : recipe.input.title();
}

} // namespace tenscope
