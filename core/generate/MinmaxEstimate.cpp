#include "core/generate/ChanceSpectrum.h"
#include "core/generate/MinmaxTree.h"

namespace tenscope {
namespace {

/// The chance that a point around that center gets that index.
double chanceOfLanding(double center, double index, double length, double spread)
{
    const auto below = [&](double position) {
        return std::erfc((center - position) / (std::max(spread, 1e-9) * std::numbers::sqrt2)) / 2;
    };
    return (index + 1 < length ? below(index + 1) : 1) - (index > 0 ? below(index) : 0);
}

/// The chance that any of so many tries succeeds.
double chanceOfAny(double chance, double tries)
{
    return -std::expm1(tries * std::log1p(-std::min(chance, 1 - 1e-15)));
}

/// From the chance that a node of the next mode writes a cell, the chance that one of this mode does.
ChanceSpectrum oneModeUp(const MinmaxTree& tree, std::size_t mode, const ChanceSpectrum& below)
{
    constexpr int kCenters = 40;
    const auto length = static_cast<double>(tree.shape()[mode]);
    const double reach = 4 * tree.spread();
    ChanceSpectrum above;
    const auto addIndices = [&](double index, double count) {
        const double first = std::max(index - reach, 0.0);
        const double step = (std::min(index + 1 + reach, length) - first) / kCenters;
        std::array<double, kCenters> landings{};
        for (int center = 0; center < kCenters; ++center) {
            landings[center] = chanceOfLanding(first + ((center + 0.5) * step), index, length, tree.spread());
        }
        for (const auto& [key, group] : below.groups()) {
            double ofCluster = 0;
            for (const double landing : landings) {
                ofCluster += chanceOfAny(landing * group.chance(), tree.points()) * step / length;
            }
            above.add(chanceOfAny(ofCluster, tree.fanOut(mode) / tree.points()), std::min(group.cells * count, 1e300));
        }
    };
    // The two halves of the mode are alike, and so are all indices far from the edges.
    const double nearEdge = std::min(std::ceil(reach) + 1, std::floor(length / 2));
    forGrowingRanges(nearEdge,
                     [&](double first, double count) { addIndices(first + std::floor(count / 2), 2 * count); });
    addIndices(std::floor(length / 2), length - (2 * nearEdge));
    return above;
}

} // namespace

double expectedEntriesOf(const MinmaxTree& tree)
{
    const auto length = static_cast<double>(tree.shape()[tree.lastMode()]);
    ChanceSpectrum cells;
    const double middle = std::floor(length / 2);
    forGrowingRanges(middle, [&](double first, double count) {
        // A run covers an index if one end lies at or before it, and the other after it. The halves mirror each other.
        const double before = first + ((count + 1) / 2);
        cells.add(2 * tree.runFill() * before * (length - before) / (length * length),
                  (2 * count) - (2 * (first + count) == length ? 1 : 0));
    });
    for (std::size_t mode = tree.lastMode(); mode-- > 0;) {
        cells = oneModeUp(tree, mode, cells);
    }
    return cells.distinctAfter(1) * tree.nonZeroShare();
}

} // namespace tenscope
