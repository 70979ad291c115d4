#include "core/render/Profile.h"

#include "core/tensor/Naming.h"

#include <fmt/core.h>

namespace tenscope {
namespace {

Quantity quantityToProfile(std::optional<Part> summed)
{
    return {.show = summed ? Show::Value : Show::Count, .reduce = Reduce::Sum, .part = summed.value_or(Part::Real)};
}

std::array<Profile, 2> marginsOf(const BinGrid& grid, bool withSums)
{
    const auto emptyAlong = [=](const BinAxis& axis) {
        return Profile{axis, std::vector<std::uint64_t>(axis.count()),
                       std::vector<double>(withSums ? axis.count() : 0)};
    };
    std::array profiles{emptyAlong(grid.rows()), emptyAlong(grid.columns())};
    for (std::size_t row = 0; row < grid.rows().count(); ++row) {
        for (std::size_t column = 0; column < grid.columns().count(); ++column) {
            const std::uint64_t count = grid.count(row, column);
            profiles[0].counts[row] += count;
            profiles[1].counts[column] += count;
            if (withSums && count > 0) {
                profiles[0].sums[row] += grid.number(row, column);
                profiles[1].sums[column] += grid.number(row, column);
            }
        }
    }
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
    return fmt::format("{} = {}: {}{}", info.modeName(mode), place,
                       counts[bin] == 0 ? "empty" : counted(counts[bin], "entry", "entries"),
                       sums.empty() || counts[bin] == 0
                           ? ""
                           : (std::isnan(sums[bin]) ? ", not all finite" : ", sum " + formatRounded(sums[bin], 9)));
}

std::optional<Part> summedPart(const View& view, const SparseTensor& tensor, const Summary& summary)
{
    const Weight weight = view.arrangement.weight;
    const bool sums = weight == Weight::Sum || (weight != Weight::Entries && isDenseAndVaried(tensor, summary));
    return sums ? std::optional(partShown(view.colors.part, tensor)) : std::nullopt;
}

Profile profileOf(const SparseTensor& tensor, std::size_t mode, Selection selection, std::optional<Part> summed,
                  const Context& context)
{
    constexpr int kMostBins = 65536;
    selection[mode] = {0, tensor.shape()[mode]};
    const Plane plane{tensor.shape(), mode, mode == 0 ? 1U : 0U, selection};
    BinGrid grid(plane, {Interval::of(plane.rows()), plane.rows(), kMostBins, 1},
                 {Interval::of(plane.columns()), plane.columns(), 1, 1}, quantityToProfile(summed));
    grid.add(tensor.candidates(selection), context);
    return marginsOf(grid, summed.has_value())[0];
}

std::array<Profile, 2> edgeProfiles(const SparseTensor& tensor, const BinGrid& grid, std::optional<Part> summed,
                                    const Context& context)
{
    const Quantity& quantity = grid.quantity();
    if (!summed || (quantity.show == Show::Value && (quantity.cellByCell || quantity.reduce == Reduce::Sum))) {
        return marginsOf(grid, summed.has_value());
    }
    BinGrid sums(grid.plane(), grid.rows(), grid.columns(), quantityToProfile(summed));
    sums.add(tensor.candidates(grid.covered()), context);
    return marginsOf(sums, true);
}

} // namespace tenscope
