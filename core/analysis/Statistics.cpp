#include "core/analysis/Statistics.h"

#include "core/analysis/DistinctValues.h"
#include "core/analysis/SelectedEntries.h"
#include "core/analysis/Slices.h"
#include "core/analysis/Tally.h"
#include "core/base/ParallelSort.h"
#include "core/platform/SpillFile.h"
#include "core/platform/Vectorized.h"
#include "core/tensor/Comparison.h"

#include <bit>
#include <numeric>

namespace tenscope {
namespace {

/// What is not finite gets the bar after the last.
TENSCOPE_VECTORIZED void findValueBars(std::span<const double> values, double halfMin, double halfSpan,
                                       std::int32_t* bars)
{
    constexpr double kBars = Statistics::kValueBars;
    for (std::size_t i = 0; i < values.size(); ++i) {
        const double bar = ((values[i] / 2) - halfMin) / halfSpan * kBars;
        const double within = bar < kBars - 1 ? bar : kBars - 1;
        bars[i] = static_cast<std::int32_t>(values[i] * 0 == 0 ? (within > 0 ? within : 0) : kBars);
    }
}

std::vector<std::uint64_t> valueHistogramOf(const SparseTensor& tensor, const Summary& summary, const Context& context)
{
    if (!summary.hasFiniteValues()) {
        return {};
    }
    // Halves, since the span of two finite numbers need not be finite.
    const double span = (summary.max / 2) - (summary.min / 2);
    using Counts = std::array<std::uint64_t, Statistics::kValueBars + 1>;
    const auto visit = [&](Counts& counts, const EntryBatch& block) {
        std::array<std::int32_t, kScanBlock> found{};
        findValueBars({block.values, block.size}, summary.min / 2, span > 0 ? span : 1, found.data());
        std::for_each_n(found.begin(), block.size, [&counts](std::int32_t bar) { ++counts[bar]; });
    };
    std::vector<std::uint64_t> bars(span > 0 ? Statistics::kValueBars : 1);
    for (const Counts& counts : scanBlocks(tensor.entries(), Counts(), context, visit)) {
        std::ranges::transform(bars, counts, bars.begin(), std::plus());
    }
    return bars;
}

/// Calls `visit` for each slice with entries, in order. A long mode gets no list of its slices, which would not go to
/// disk.
template <class Visit>
void forEachSlice(const SparseTensor& tensor, std::size_t mode, const Context& context, const Visit& visit)
{
    constexpr std::uint64_t kBytesPerSlice = 256;
    if (tensor.shape()[mode] <= std::min(tensor.nnz() / 4, context.memory.bytes() / kBytesPerSlice)) {
        std::ranges::for_each(entriesPerSlice(tensor, mode, selectAll(tensor.shape()), context), visit);
        return;
    }
    std::span<const Index> sorted = tensor.indices(mode);
    Column<Index> copy;
    if (mode > 0) {
        requireRoomForColumns(context, static_cast<double>(sorted.size_bytes()), "counting");
        copy = Column<Index>::ofSize(sorted.size(), context.spill);
        const std::span own(copy.data(), std::ranges::copy(sorted, copy.data()).out);
        parallelSort(own);
        sorted = own;
    }
    while (!sorted.empty()) {
        context.checkpoint();
        const SliceCount slice{sorted[0], runLength(sorted)};
        visit(slice);
        sorted = sorted.subspan(slice.entries);
    }
}

Distribution distributionOf(const Tally& tally)
{
    Distribution result{tally.groups()};
    auto& [groups, min, max, mean, deviation, cv, imbalance, histogram] = result;
    if (groups == 0) {
        return result;
    }
    min = tally.groupsOfSize.begin()->first;
    max = tally.groupsOfSize.rbegin()->first;
    histogram.resize(std::bit_width(max));
    std::uint64_t entries = 0;
    for (const auto& [size, count] : tally.groupsOfSize) {
        entries += size * count;
        histogram[std::bit_width(size) - 1] += count;
    }
    mean = static_cast<double>(entries) / static_cast<double>(groups);
    double squares = 0;
    for (const auto& [size, count] : tally.groupsOfSize) {
        squares += static_cast<double>(count) * std::pow(static_cast<double>(size) - mean, 2);
    }
    deviation = std::sqrt(squares / static_cast<double>(groups));
    cv = deviation / mean;
    imbalance = (static_cast<double>(max) / mean) - 1;
    return result;
}

} // namespace

SquareStatistics squareStatisticsOf(const SparseTensor& tensor, std::size_t rowMode, std::size_t columnMode,
                                    const Context& context)
{
    struct Counts {
        std::uint64_t diagonal = 0;
        std::uint64_t mirrored = 0;
        std::uint64_t same = 0;
        std::uint64_t lower = 0;
        std::uint64_t upper = 0;
    };
    // With the starts of the first mode's slices at hand, finding a mirror image misses the cache twice, not 20 times.
    std::vector<std::size_t> starts(tensor.shape()[0] <= tensor.nnz() ? tensor.shape()[0] + 1 : 0);
    if (!starts.empty()) {
        for (const SliceCount& slice : entriesPerSlice(tensor, 0, selectAll(tensor.shape()), context)) {
            starts[slice.index + std::size_t{1}] = slice.entries;
        }
        std::partial_sum(starts.begin(), starts.end(), starts.begin());
    }
    const EntryBatch& entries = tensor.entries();
    const auto mirrorOf = [&](std::size_t place) -> std::optional<std::size_t> {
        std::array<const Index*, kMaxOrder> turned = entries.indices;
        std::swap(turned[rowMode], turned[columnMode]);
        const std::size_t slice = turned[0][place];
        IndexRange run = starts.empty() ? IndexRange{0, entries.size} : IndexRange{starts[slice], starts[slice + 1]};
        for (std::size_t mode = starts.empty() ? 0 : 1; mode < entries.order; ++mode) {
            const Index* column = entries.indices[mode];
            const auto [first, last] = std::equal_range(column + run.begin, column + run.end, turned[mode][place]);
            run = {static_cast<std::size_t>(first - column), static_cast<std::size_t>(last - column)};
        }
        return run.size() > 0 ? std::optional(run.begin) : std::nullopt;
    };
    const auto visit = [&](Counts& counts, std::size_t place) {
        const Index row = entries.indices[rowMode][place];
        const Index column = entries.indices[columnMode][place];
        counts.diagonal += row == column ? 1 : 0;
        if (row >= column) {
            counts.lower = std::max<std::uint64_t>(counts.lower, row - column);
            return;
        }
        counts.upper = std::max<std::uint64_t>(counts.upper, column - row);
        if (const auto mirror = mirrorOf(place)) {
            counts.mirrored += 2;
            counts.same += isSameValue(valueOf(entries, *mirror), valueOf(entries, place)) ? 2 : 0;
        }
    };
    Counts all;
    for (const Counts& part : scanSelected(tensor, selectAll(tensor.shape()), Counts(), context, visit)) {
        all = {all.diagonal + part.diagonal, all.mirrored + part.mirrored, all.same + part.same,
               std::max(all.lower, part.lower), std::max(all.upper, part.upper)};
    }
    const auto shareOf = [](std::uint64_t part, std::uint64_t whole) {
        return whole == 0 ? 1 : static_cast<double>(part) / static_cast<double>(whole);
    };
    const std::uint64_t offDiagonal = tensor.nnz() - all.diagonal;
    return {shareOf(all.mirrored, offDiagonal), shareOf(all.same, offDiagonal), all.lower, all.upper,
            static_cast<double>(all.diagonal / (tensor.shape().cells() / tensor.shape()[rowMode]))};
}

Statistics statisticsOf(const SparseTensor& tensor, const Summary& summary, const Context& context)
{
    const std::size_t order = tensor.order();
    std::vector<Tally> slices(order);
    std::vector<Index> fullest(order);
    std::vector<Index> firstEmpty(order);
    for (std::size_t mode = 0; mode < order; ++mode) {
        std::uint64_t most = 0;
        forEachSlice(tensor, mode, context, [&](const SliceCount& slice) {
            ++slices[mode].groupsOfSize[slice.entries];
            fullest[mode] = slice.entries > most ? slice.index : fullest[mode];
            most = std::max(most, slice.entries);
            firstEmpty[mode] += slice.index == firstEmpty[mode] ? 1 : 0;
        });
    }
    Statistics result;
    for (std::size_t mode = 0; mode < order; ++mode) {
        context.reportProgress(static_cast<double>(mode) / static_cast<double>(order + 1));
        // A matrix's fibers in one mode are its slices in the other.
        const Tally fibers =
            order == 2 ? slices[1 - mode] : tallyByIndices(tensor, modesBut(tensor, {&mode, 1}), 0, context);
        result.modes.push_back({tensor.shape()[mode] - slices[mode].groups(), distributionOf(slices[mode]),
                                distributionOf(fibers), fullest[mode], firstEmpty[mode]});
    }
    result.distinctValues = countDistinctValues(tensor, summary, context);
    result.valueHistogram = valueHistogramOf(tensor, summary, context);
    if (order == 2 && tensor.shape()[0] == tensor.shape()[1]) {
        result.square = squareStatisticsOf(tensor, 0, 1, context);
    }
    return result;
}

} // namespace tenscope
