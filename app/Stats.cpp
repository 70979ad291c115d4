#include "app/Commands.h"
#include "app/Inspection.h"
#include "app/Json.h"
#include "core/analysis/Storage.h"
#include "core/recipe/Description.h"

#include <fmt/core.h>

namespace tenscope::app {
namespace {

struct StatsResult {
    LoadedTensor loaded;
    Statistics statistics = {};
    std::vector<StorageCost> storage = {};
};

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

Json statsAsJson(const StatsResult& result)
{
    const auto& [loaded, statistics, storage] = result;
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
                                 {"nnz_per_fiber", distributionAsJson(figures.fibers)}});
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
        const Json bytes = cost.bytes < 0x1p64L ? Json(static_cast<std::uint64_t>(cost.bytes))
                                                : Json(static_cast<double>(std::min(cost.bytes, 1e308L)));
        json["storage"].push_back(
            {{"format", cost.name}, {"bytes", bytes}, {"padding", cost.padding}, {"taco", cost.taco}});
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

std::string statsAsText(const StatsResult& result)
{
    const Statistics& statistics = result.statistics;
    std::string text = fmt::format("{}  ·  {}\n\n", headline(*result.loaded.tensor),
                                   counted(statistics.distinctValues, "distinct value", "distinct values"));
    text += distributionTable(result, "slice", &ModeStatistics::slices) +
            distributionTable(result, "fiber", &ModeStatistics::fibers);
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
        text += fmt::format(kRow, cost.name,
                            cost.bytes < 1e15L ? formatCount(static_cast<std::uint64_t>(cost.bytes))
                                               : fmt::format("{:.3g}", cost.bytes),
                            cost.padding > 0 ? formatShare(cost.padding) : "", cost.taco);
    }
    return text;
}

} // namespace

Action declareStats(const Flags& flags)
{
    auto given = std::make_shared<Inspection>();
    given->declare(flags);
    return [given](Console& console) {
        StatsResult result{given->load(console)};
        console.withProgress("counting", [&](const Context& context) {
            result.statistics = statisticsOf(*result.loaded.tensor, result.loaded.summary, context);
            result.storage = storageCosts(*result.loaded.tensor, result.statistics, context);
        });
        given->wantsJson() ? printJson(statsAsJson(result), result.loaded.report.notes)
                           : printResult(statsAsText(result));
    };
}

} // namespace tenscope::app
