#include "core/recipe/Highlights.h"

#include "core/analysis/Slices.h"
#include "core/analysis/Statistics.h"
#include "core/analysis/structure/RankedEntries.h"
#include "core/analysis/structure/Rhythm.h"
#include "core/ops/StepText.h"
#include "core/render/Outlines.h"
#include "core/tensor/Calendar.h"
#include "core/tensor/Naming.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace tenscope {
namespace {

using Highlights = std::vector<Highlight>;

void addSymmetry(const SquareStatistics& square, ValueKind kind, Highlights& found)
{
    if (square.lowerBandwidth == 0 || square.upperBandwidth == 0 || square.patternSymmetry < 0.9) {
        return;
    }
    const std::string share = formatShare(std::floor(square.patternSymmetry * 1000) / 1000);
    found.push_back({square.valueSymmetry == 1
                         ? "It is symmetric."
                         : (square.patternSymmetry == 1
                                ? std::string("Its pattern is symmetric") +
                                      (kind == ValueKind::Complex ? "." : ", but its values are not.")
                                : "It is nearly symmetric: " + share + " of the entries have a mirror image."),
                     "Transpose"});
}

void addBand(const SparseTensor& matrix, const SquareStatistics& square, const Context& context, Highlights& found)
{
    const std::uint64_t length = matrix.shape()[0];
    const std::uint64_t width = std::max(square.lowerBandwidth, square.upperBandwidth);
    const std::uint64_t middle = matrix.indices(0)[matrix.nnz() / 2];
    const std::uint64_t reach = std::clamp<std::uint64_t>(2 * width, 16, std::max<std::uint64_t>(length / 8, 16));
    const Selection around(2, {middle - std::min(middle, reach), std::min(middle + reach, length)});
    if (width <= length / 8) {
        found.push_back(
            {width == 0 ? "It is diagonal."
                        : fmt::format("It is banded: no entry lies over {} from the diagonal.", formatCount(width)),
             "Zoom In",
             {},
             around});
    } else if (square.lowerBandwidth == 0 || square.upperBandwidth == 0) {
        found.push_back({fmt::format("It is {} triangular.", square.lowerBandwidth == 0 ? "upper" : "lower"),
                         "Zoom In",
                         {},
                         around});
    } else {
        const SquareStatistics after = squareStatisticsOf(*applyStep(matrix, "reorder rcm", context), 0, 1, context);
        if (const std::uint64_t least = std::max(after.lowerBandwidth, after.upperBandwidth);
            least <= std::min(length / 8, width / 3)) {
            found.push_back({fmt::format("Another order narrows its bandwidth from {} to {}.", formatCount(width),
                                         formatCount(least)),
                             "Reorder", "reorder rcm"});
        }
    }
}

void addParts(const SparseTensor& tensor, const Structure& structure, bool isTriangular, Highlights& found)
{
    const std::uint64_t components = structure.componentsWithEntries;
    if (components > 1 && components < tensor.nnz()) {
        const std::uint64_t isolated = structure.components - components;
        found.push_back(
            {fmt::format("It falls into {} components{}.", formatCount(structure.components),
                         isolated > 0 ? fmt::format(", of which {} have entries", formatCount(components)) : ""),
             "Reorder", "reorder components"});
    }
    const std::uint64_t fullRank = std::ranges::min(tensor.shape().sizes());
    if (const std::uint64_t rank = structure.structuralRank.value_or(fullRank); rank < fullRank) {
        found.push_back({fmt::format("Its structural rank is only {} of {}.", formatCount(rank), formatCount(fullRank)),
                         "Reorder", "reorder btf"});
    } else if (const std::uint64_t blocks = structure.blocks.value_or(0); blocks > components && !isTriangular) {
        found.push_back({fmt::format("Its block triangular form has {} blocks, the largest of {}.", formatCount(blocks),
                                     formatCount(structure.largestBlock.value_or(0))),
                         "Reorder", "reorder btf"});
    }
}

/// Returns whether most indices of a square matrix are unused, as in a graph whose nodes have arbitrary numbers.
bool addUnusedIndices(const SparseTensor& matrix, const Structure& structure, Highlights& found)
{
    const std::uint64_t length = matrix.shape()[0];
    const std::uint64_t used = length - (structure.components - structure.componentsWithEntries);
    if (4 * used <= length) {
        found.push_back({fmt::format("Only {} of its {} indices are used, by a row or a column.", formatCount(used),
                                     formatCount(length)),
                         "Compact", "compact 1,2"});
    }
    return 4 * used <= length;
}

void addClusters(const SparseTensor& tensor, const Context& context, Highlights& found)
{
    // The search would hold up the other sentences for a larger tensor.
    constexpr std::size_t kMostEntries = 500'000;
    if (tensor.nnz() > kMostEntries ||
        std::ranges::any_of(tensor.info().modes, [](const ModeInfo& mode) { return mode.groups != nullptr; })) {
        return;
    }
    const TensorPtr clustered = applyStep(tensor, "reorder cluster", context);
    // A diagonal alone gives nearly every index a group of its own.
    std::size_t splintered = 0;
    for (std::size_t mode = 0; mode < tensor.order(); ++mode) {
        const auto& groups = clustered->info().modes[mode].groups;
        splintered += groups && 2 * groups->groups.size() > tensor.shape()[mode] ? 1 : 0;
    }
    if (clustered->info().modes.front().groups && 2 * splintered <= tensor.order()) {
        found.push_back(
            {fmt::format("Its indices fall into {} that behave alike.", describeGroupsOf(clustered->info().modes)),
             "Cluster", "reorder cluster"});
    }
}

void addSkew(const SparseTensor& tensor, std::size_t mode, const Context& context, Highlights& found)
{
    std::vector<SliceCount> slices = entriesPerSlice(tensor, mode, selectAll(tensor.shape()), context);
    std::ranges::sort(slices, std::greater(), &SliceCount::entries);
    std::size_t heavy = 0;
    for (std::uint64_t held = 0; 2 * held < tensor.nnz(); ++heavy) {
        held += slices[heavy].entries;
    }
    if (10 * heavy <= slices.size()) {
        const bool isPlainMatrix = tensor.order() == 2 && tensor.info().modes[mode].name.empty();
        const std::string members =
            isPlainMatrix ? (mode == 0 ? "rows" : "columns") : "indices of " + isolated(tensor.modeName(mode));
        found.push_back({fmt::format("{} of the {}{} hold half the entries.",
                                     formatShare(static_cast<double>(heavy) / static_cast<double>(slices.size()), 2),
                                     slices.size() < tensor.shape()[mode] ? "used " : "", members),
                         "Sort",
                         isSquareMatrix(tensor.shape())
                             ? "reorder degree"
                             : storedStep("sort " + typedMode(tensor.info(), mode) + " entries")});
    }
}

/// The step that lays the cycles beside each other. Where the longest period is a multiple of another, it shows both.
std::string foldingStep(const TensorInfo& info, std::size_t mode, std::span<const std::uint64_t> periods)
{
    const std::uint64_t longest = periods.back();
    const std::uint64_t inner =
        *std::ranges::find_if(periods, [longest](std::uint64_t period) { return longest % period == 0; });
    const std::string typed = typedMode(info, mode);
    const bool isWeekOfHours = longest == 168 && inner == 24;
    // A fold would count from the first date, whatever its hour or weekday. A date's length tells its step.
    for (const auto& [period, example, parts] : {std::tuple{168U, "2024-03-01 00:00", "weekday,hour"},
                                                 {24U, "2024-03-01 00:00", "hour"},
                                                 {7U, "2024-03-01", "weekday"},
                                                 {12U, "2024-03", "year,month"}}) {
        if (longest == period && hasDates(info.modes[mode]) &&
            info.modes[mode].labelOf(0).size() == std::string_view(example).size()) {
            return fmt::format("calendar {} {}", typed, parts);
        }
    }
    return inner == longest ? fmt::format("fold {} -1x{} cycle,phase", typed, longest)
                            : fmt::format("fold {} -1x{}x{} {}", typed, longest / inner, inner,
                                          isWeekOfHours ? "week,day,hour" : "cycle,part,phase");
}

void addRhythm(const SparseTensor& tensor, std::size_t mode, const std::vector<std::uint64_t>& periods,
               Highlights& found)
{
    if (!periods.empty()) {
        found.push_back(
            {fmt::format("Along {}, it repeats every {}.", isolated(tensor.modeName(mode)), describePeriods(periods)),
             "Fold", storedStep(foldingStep(tensor.info(), mode, periods))});
    }
}

} // namespace

std::vector<Highlight> highlightsOf(const SparseTensor& tensor, const Structure& structure, const Context& context)
{
    Highlights found;
    if (tensor.nnz() == 0) {
        return found;
    }
    SquareStatistics square{.patternSymmetry = 0, .lowerBandwidth = 1, .upperBandwidth = 1};
    if (isSquareMatrix(tensor.shape())) {
        // All else would only tell of the gaps.
        if (addUnusedIndices(tensor, structure, found)) {
            return found;
        }
        square = squareStatisticsOf(tensor, 0, 1, context);
        addSymmetry(square, tensor.info().kind, found);
        addBand(tensor, square, context, found);
    }
    if (tensor.order() > 1) {
        addParts(tensor, structure, square.lowerBandwidth == 0 || square.upperBandwidth == 0, found);
    }
    // A band or a row of blocks falls into groups too, but that says nothing new.
    if (tensor.order() > 1 &&
        std::ranges::all_of(found, [](const Highlight& known) { return known.step.empty() && known.cells.empty(); })) {
        addClusters(tensor, context, found);
    }
    const auto periods = periodsOfModes(tensor, context);
    for (std::size_t mode = 0; mode < (square.patternSymmetry == 1 ? 1 : tensor.order()); ++mode) {
        addRhythm(tensor, mode, periods[mode], found);
        addSkew(tensor, mode, context, found);
    }
    return found;
}

} // namespace tenscope
