#include "app/Json.h"
#include "app/commands/Commands.h"
#include "app/flags/Inspection.h"
#include "app/flags/ViewFlags.h"
#include "core/analysis/SelectionStatistics.h"
#include "core/analysis/Storage.h"
#include "core/analysis/structure/Rhythm.h"
#include "core/analysis/structure/Structure.h"
#include "core/recipe/Description.h"
#include "core/render/color/KernelMarks.h"
#include "core/render/view/ViewEdits.h"
#include "core/tensor/Naming.h"
#include "core/tensor/Numbering.h"

#include <fmt/format.h>

namespace tenscope::app {
namespace {

struct StatsResult {
    LoadedTensor loaded;
    Statistics statistics = {};
    std::vector<StorageCost> storage = {};
    std::optional<KernelSurvey> survey = {};
    /// Where the selection starts, from which its indices count.
    std::vector<Index> corner = {};
    /// One list for each mode.
    std::vector<std::vector<std::uint64_t>> periods = {};
    std::optional<Structure> structure = {};
};

Json countAsJson(long double count)
{
    return count < 0x1p64L ? Json(static_cast<std::uint64_t>(count))
                           : Json(static_cast<double>(std::min(count, 1e308L)));
}

Json distributionAsJson(const Distribution& spread)
{
    return {{"min", spread.min},
            {"max", spread.max},
            {"mean", spread.mean},
            {"deviation", spread.deviation},
            {"cv", spread.cv},
            {"imbalance", spread.imbalance},
            {"histogram", spread.histogram}};
}

Json surveyAsJson(const KernelSurvey& survey)
{
    Json json{{"name", survey.kernelOverlay.toString()}};
    if (survey.kernelOverlay.kind == KernelOverlay::Kind::Blocks) {
        json.update({{"full", survey.full}, {"partial", survey.partial}, {"empty", countAsJson(survey.empty)}});
    } else if (survey.kernelOverlay.kind == KernelOverlay::Kind::Groups) {
        json["broken"] = survey.broken;
    } else {
        json["imbalance"] = survey.imbalance;
        for (const KernelSurvey::Part& part : survey.parts) {
            json["parts"].push_back({{"indices", formatRange(part.indices)}, {"entries", part.entries}});
        }
    }
    return json;
}

Json statsAsJson(const StatsResult& result)
{
    const auto& [loaded, statistics, storage, survey, corner, periods, structure] = result;
    const SparseTensor& tensor = *loaded.tensor;
    Json json{{"shape", tensor.shape().sizes()},
              {"nnz", tensor.nnz()},
              {"modes", Json::array()},
              {"values",
               {{"distinct", statistics.distinctValues},
                {"min", loaded.summary.min},
                {"max", loaded.summary.max},
                {"histogram", statistics.valueHistogram}}},
              {"square", nullptr},
              {"storage", Json::array()}};
    for (std::size_t mode = 0; const ModeStatistics& figures : statistics.modes) {
        json["modes"].push_back({{"name", tensor.modeName(mode)},
                                 {"size", tensor.shape()[mode]},
                                 {"empty_slices", figures.emptySlices},
                                 {"fibers", figures.fibers.groups},
                                 {"nnz_per_slice", distributionAsJson(figures.slices)},
                                 {"nnz_per_fiber", distributionAsJson(figures.fibers)},
                                 {"periods", periods[mode]}});
        ++mode;
    }
    if (const auto& square = statistics.square) {
        json["square"] = {{"pattern_symmetry", square->patternSymmetry},
                          {"value_symmetry", square->valueSymmetry},
                          {"lower_bandwidth", square->lowerBandwidth},
                          {"upper_bandwidth", square->upperBandwidth},
                          {"diagonal_fill", square->diagonalFill}};
    }
    for (const StorageCost& cost : storage) {

        json["storage"].push_back({{"format", cost.name},
                                   {"bytes", countAsJson(cost.bytes)},
                                   {"padding", cost.padding},
                                   {"taco", cost.taco}});
    }
    for (const StructureFigure& figure : structure ? structureFigures() : std::span<const StructureFigure>()) {
        const std::optional<std::uint64_t> number = figure.of(structure.value_or(Structure()));
        json["structure"][std::string(figure.name)] = number ? Json(*number) : Json();
    }
    if (survey) {
        json["overlay"] = surveyAsJson(*survey);
    }
    return json;
}

std::string distributionTable(const StatsResult& result, std::string_view group, Distribution ModeStatistics::* which)
{
    constexpr auto kRow = "{:<16}{:>14}{:>14}{:>11}{:>11}{:>11}{:>8}{:>11}\n";
    std::string text = fmt::format(kRow, fmt::format("per {}", group), fmt::format("{}s used", group), "min", "max",
                                   "mean", "deviation", "cv", "imbalance");
    for (std::size_t mode = 0; const ModeStatistics& figures : result.statistics.modes) {
        const Distribution& spread = figures.*which;
        text += fmt::format(kRow, result.loaded.tensor->modeName(mode++), formatCount(spread.groups),
                            formatCount(spread.min), formatCount(spread.max), formatRounded(spread.mean, 4),
                            formatRounded(spread.deviation, 4), formatRounded(spread.cv, 3),
                            formatRounded(spread.imbalance, 3));
    }
    return text + "\n";
}

std::string surveyAsText(const KernelSurvey& survey)
{
    std::string text = "\n";
    for (const auto& [mark, phrase] : kernelLegend(survey)) {
        text += phrase + "\n";
    }
    for (const KernelSurvey::Part& part : survey.parts) {
        text += fmt::format("{:<24}{:>20}\n", formatRange(part.indices), formatCount(part.entries));
    }
    return text;
}

std::string structureAsText(const Structure& structure)
{
    std::string text;
    for (const StructureFigure& figure : structureFigures()) {
        if (const auto number = figure.of(structure)) {
            text += fmt::format("{:<20}{:>24}\n", figure.title, formatCount(*number));
        }
    }
    return text + "\n";
}

std::string statsAsText(const StatsResult& result)
{
    const Statistics& statistics = result.statistics;
    std::string text = fmt::format("{}  ·  {}\n\n", headline(*result.loaded.tensor),
                                   counted(statistics.distinctValues, "distinct value", "distinct values"));
    text += distributionTable(result, "slice", &ModeStatistics::slices) +
            distributionTable(result, "fiber", &ModeStatistics::fibers);
    const auto addSlicesRow = [&text](std::string_view name, std::string_view empty, std::string_view fullest,
                                      std::string_view periods) {
        text += fmt::format("{:<16}{:>14}{:>14}{:>22}\n", name, empty, fullest, periods);
    };
    addSlicesRow("slices", "empty", "fullest", "periods");
    for (std::size_t mode = 0; mode < statistics.modes.size(); ++mode) {
        const ModeStatistics& figures = statistics.modes[mode];
        const std::uint64_t fullest = figures.fullest + (result.corner.empty() ? 0 : result.corner[mode]);
        addSlicesRow(result.loaded.tensor->modeName(mode), formatCount(figures.emptySlices),
                     figures.slices.groups > 0 ? std::to_string(toUser(fullest)) : "",
                     describePeriods(result.periods[mode]));
    }
    text += "\n" + (result.structure ? structureAsText(*result.structure) : "");
    if (const auto& square = statistics.square) {
        text += fmt::format("symmetry        {} of the pattern, {} of the values\nbandwidth       {} below, {} "
                            "above\ndiagonal        {} stored\n\n",
                            formatShare(square->patternSymmetry), formatShare(square->valueSymmetry),
                            formatCount(square->lowerBandwidth), formatCount(square->upperBandwidth),
                            formatShare(square->diagonalFill));
    }
    constexpr auto kRow = "{:<24}{:>20}{:>9}  {}\n";
    text += fmt::format(kRow, "storage", "bytes", "padding", "in TACO");
    for (const StorageCost& cost : result.storage) {
        text += fmt::format(kRow, cost.name, describeBytes(cost), cost.padding > 0 ? formatShare(cost.padding) : "",
                            cost.taco);
    }
    text += describeWidths(*result.loaded.tensor) + "\n";
    return text + (result.survey ? surveyAsText(*result.survey) : "");
}

struct StatsGiven {
    Inspection inspection;
    TypedView typed;
    KernelOverlay kernelOverlay;
    bool withStructure = false;
};

StatsResult countWithin(const LoadedTensor& loaded, const StatsGiven& given, const Context& context)
{
    const View view = given.typed.appliedTo({}, loaded.tensor->info());
    const Selection selection = resolvePlane(*loaded.tensor, view, context).selection;
    StatsResult result{loaded};
    if (given.typed.axes.empty() && given.typed.select.empty()) {
        result.statistics = statisticsOf(*loaded.tensor, loaded.summary, context);
    } else {
        SelectionStatistics found = statisticsWithin(loaded.tensor, selection, view.rowMode, view.columnMode, context);
        result = {{found.excerpt, loaded.report, found.summary}, std::move(found.statistics)};
        result.corner = cornerOf(selection);
    }
    result.storage = storageCosts(*result.loaded.tensor, result.statistics, context);
    result.periods = periodsOfModes(*result.loaded.tensor, context);
    if (given.withStructure) {
        result.structure = structureOf(*result.loaded.tensor, context);
    }
    if (given.kernelOverlay.kind != KernelOverlay::Kind::None) {
        const View drawn = withVectorAcross(view, loaded.tensor->shape());
        result.survey = surveyKernelOverlay(*loaded.tensor, selection, drawn.rowMode, drawn.columnMode,
                                            given.kernelOverlay, context);
    }
    return result;
}

} // namespace

Action declareStats(const Flags& flags)
{
    auto given = std::make_shared<StatsGiven>();
    declareAxesAndSelection(flags, given->typed,
                            "The modes for symmetry, bandwidth and the overlay (default: 1,2; beyond a matrix, the "
                            "first two need this flag)");
    flags.parsed("--overlay", "NAME", "Also count blocks=4x4, groups=2:4, ranges=P or loads=P", given->kernelOverlay,
                 KernelOverlay::parse);
    flags.toggle(
        "--structure",
        "Also find the components, the structural rank, the triangular blocks and the size of the Cholesky factor",
        given->withStructure);
    given->inspection.declare(flags);
    return [given](Console& console) {
        if (!given->typed.axes.empty() && splitList(given->typed.axes).size() != 2) {
            throw UsageError("--axes: give two modes, like 1,3");
        }
        StatsResult result{given->inspection.load(console)};
        console.withProgress("counting",
                             [&](const Context& context) { result = countWithin(result.loaded, *given, context); });
        given->inspection.wantsJson() ? printJson(statsAsJson(result), result.loaded.report.notes)
                                      : printResult(statsAsText(result));
    };
}

} // namespace tenscope::app
