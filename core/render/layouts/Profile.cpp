#include "core/render/layouts/Profile.h"

#include "core/base/Parallel.h"
#include "core/platform/Vectorized.h"
#include "core/tensor/Naming.h"

#include <fmt/format.h>

#include <numeric>

namespace tenscope {
namespace {

Quantity quantityToProfile(std::optional<Part> summed)
{
    return {.show = summed ? Show::Value : Show::Count, .reduce = Reduce::Sum, .part = summed.value_or(Part::Real)};
}

/// Adds a row to the columns' totals, and returns its own. Four sums in a fixed order let vector instructions work.
template <class Number>
[[gnu::always_inline]] inline Number addRowTo(const Number* row, std::span<Number> columns)
{
    std::array<Number, 4> sums{};
    const std::size_t whole = columns.size() / sums.size() * sums.size();
    for (std::size_t i = 0; i < whole; i += sums.size()) {
        for (std::size_t k = 0; k < sums.size(); ++k) {
            sums[k] += row[i + k];
        }
    }
    std::transform(columns.begin(), columns.end(), row, columns.begin(), std::plus());
    return std::accumulate(row + whole, row + columns.size(), (sums[0] + sums[1]) + (sums[2] + sums[3]));
}

TENSCOPE_VECTORIZED void addMargins(const BinGrid& grid, IndexRange rows, Profile& down, Profile& across)
{
    for (std::size_t row = rows.begin; row < rows.end; ++row) {
        const std::size_t first = row * grid.columns().count();
        down.counts[row] = addRowTo(grid.totals().counts.data() + first, std::span(across.counts));
        if (!down.sums.empty()) {
            down.sums[row] = addRowTo(grid.totals().values.data() + first, std::span(across.sums));
        }
    }
}

/// For sums, the grid's empty bins must hold 0.
std::array<Profile, 2> marginsOf(const BinGrid& grid, bool withSums)
{
    const auto emptyAlong = [&](const BinAxis& axis) {
        return Profile{axis, std::vector<std::uint64_t>(axis.count()), std::vector<double>(withSums ? axis.count() : 0),
                       grid.quantity().part == Part::Nonzero};
    };
    std::array profiles{emptyAlong(grid.rows()), emptyAlong(grid.columns())};
    Profile lower = profiles[1];
    const std::size_t rows = grid.rows().count();
    parallelInvoke([&] { addMargins(grid, {0, rows / 2}, profiles[0], profiles[1]); },
                   [&] { addMargins(grid, {rows / 2, rows}, profiles[0], lower); });
    std::ranges::transform(profiles[1].counts, lower.counts, profiles[1].counts.begin(), std::plus());
    std::ranges::transform(profiles[1].sums, lower.sums, profiles[1].sums.begin(), std::plus());
    return profiles;
}

} // namespace

double Profile::amount(std::size_t bin) const
{
    const double total = sums.empty() ? static_cast<double>(counts[bin]) : sums[bin];
    return total / static_cast<double>(axis.indicesOf(bin).size());
}

std::optional<std::size_t> Profile::peak() const
{
    const auto heightOf = [&](std::size_t bin) { return std::isfinite(amount(bin)) ? std::abs(amount(bin)) : 0; };
    std::size_t best = 0;
    bool tied = true;
    for (std::size_t bin = 1; bin < counts.size(); ++bin) {
        tied = heightOf(bin) == heightOf(best) || (tied && bin > 1 && heightOf(bin) < heightOf(best));
        best = heightOf(bin) > heightOf(best) ? bin : best;
    }
    return tied ? std::nullopt : std::optional(best);
}

std::vector<Profile::Bar> Profile::bars(Interval visible, int pixels) const
{
    const auto pixelAt = [&](std::uint64_t index) {
        return static_cast<int>(
            std::lround(std::clamp(visible.shareOf(static_cast<double>(index)), 0.0, 1.0) * pixels));
    };
    std::vector<Bar> result;
    double indices = 0;
    for (std::size_t bin = 0; bin < counts.size(); ++bin) {
        const IndexRange range = axis.indicesOf(bin);
        if (static_cast<double>(range.end) <= visible.begin || static_cast<double>(range.begin) >= visible.end) {
            continue;
        }
        const int begin = std::min(pixelAt(range.begin), pixels - 1);
        if (result.empty() || result.back().begin != begin) {
            result.push_back({.begin = begin, .peakBin = bin});
            indices = 0;
        }
        Bar& bar = result.back();
        bar.end = std::max(pixelAt(range.end), begin + 1);
        bar.someEmpty = bar.someEmpty || counts[bin] == 0;
        bar.allEmpty = bar.allEmpty && counts[bin] == 0;
        const double height = amount(bin);
        bar.nonFinite = bar.nonFinite || !std::isfinite(height);
        if (std::isfinite(height)) {
            indices += static_cast<double>(range.size());
            const double share = static_cast<double>(range.size()) / indices;
            bar.mean = (bar.mean * (1 - share)) + (height * share);
            bar.peakBin = std::abs(height) > std::abs(bar.peak) ? bin : bar.peakBin;
            bar.peak = std::abs(height) > std::abs(bar.peak) ? height : bar.peak;
        }
    }
    return result;
}

std::string Profile::describe(std::size_t bin, const TensorInfo& info, std::size_t mode) const
{
    const IndexRange range = axis.indicesOf(bin);
    const std::string place = range.size() == 1 ? nameOfIndex(info.modes[mode], range.begin) : formatRange(range);
    return fmt::format("{} = {}: {}{}", isolated(info.modeName(mode)), place,
                       counts[bin] == 0 ? "empty" : counted(counts[bin], "entry", "entries"),
                       sums.empty() || counts[bin] == 0
                           ? ""
                           : (std::isnan(sums[bin]) ? ", not all finite"
                                                    : fmt::format(ofDifferences ? fmt::runtime(", {} different")
                                                                                : fmt::runtime(", sum {}"),
                                                                  formatRounded(sums[bin], 9))));
}

std::optional<Part> summedPart(const View& view, const SparseTensor& tensor, const Summary& summary)
{
    const Weight weight = view.arrangement.weight;
    const bool sums = weight == Weight::Sum || (weight != Weight::Entries && valuesTellMore(tensor, summary));
    return sums ? std::optional(partShown(view.colors.part, tensor)) : std::nullopt;
}

BinGrid profileGrid(const Shape& shape, std::size_t mode, Selection selection, std::optional<Part> summed)
{
    constexpr int kMostBins = 65536;
    selection[mode] = {0, shape[mode]};
    const Plane plane{shape, mode, mode == 0 ? 1U : 0U, std::move(selection)};
    return {plane,
            {Interval::of(plane.rows()), plane.rows(), kMostBins, 1},
            {Interval::of(plane.columns()), plane.columns(), 1, 1},
            quantityToProfile(summed)};
}

Profile profileFrom(const BinGrid& grid)
{
    return marginsOf(grid, grid.quantity().show == Show::Value)[0];
}

Profile profileOf(const SparseTensor& tensor, std::size_t mode, Selection selection, std::optional<Part> summed,
                  const Context& context)
{
    BinGrid grid = profileGrid(tensor.shape(), mode, std::move(selection), summed);
    fillGrids({&grid, 1}, tensor, nullptr, context);
    return profileFrom(grid);
}

std::array<Profile, 2> edgeProfiles(const SparseTensor& tensor, const BinGrid& grid, std::optional<Part> summed,
                                    const Context& context, EntrySupply* supply)
{
    const Quantity& quantity = grid.quantity();
    if (!summed) {
        const bool ofDifferences = quantity.part == Part::Nonzero;
        return {Profile{grid.rows(), grid.digest().rowCounts, {}, ofDifferences},
                Profile{grid.columns(), grid.digest().columnCounts, {}, ofDifferences}};
    }
    if (quantity.part == summed &&
        (quantity.fold() == Fold::Sum || (quantity.cellByCell && quantity.fold() == Fold::AbsMax))) {
        return marginsOf(grid, true);
    }
    BinGrid sums(grid.plane(), grid.rows(), grid.columns(), quantityToProfile(summed));
    fillGrids({&sums, 1}, tensor, supply, context);
    return marginsOf(sums, true);
}

} // namespace tenscope
