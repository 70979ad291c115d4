#include "core/analysis/DistinctValues.h"

#include "core/analysis/KeyBuckets.h"
#include "core/analysis/SelectedEntries.h"
#include "core/platform/Vectorized.h"
#include "core/tensor/Comparison.h"

#include <atomic>
#include <bit>
#include <cmath>

// Counts, ratings and measurements have few decimals, so each value that they can take gets a bit. Other values are
// hashed, which takes several times as long.
namespace tenscope {
namespace {

/// The numbers (first + place) / scale, for so many places from 0 on.
struct DecimalGrid {
    double scale;
    double first;
    std::uint64_t places;
};

/// The finest grid over the values whose bits stay in the cache. It holds the numbers of the coarser grids too.
std::optional<DecimalGrid> finestGridOver(const Summary& summary)
{
    const double mostPlaces = std::min(0x1p24, 64 * static_cast<double>(summary.entries));
    for (const double scale : {1e9, 1e8, 1e7, 1e6, 1e5, 1e4, 1e3, 1e2, 1e1, 1e0}) {
        const double first = std::round(summary.min * scale);
        if (const double last = std::round(summary.max * scale) - first; last >= 0 && last < mostPlaces) {
            return DecimalGrid{scale, first, static_cast<std::uint64_t>(last) + 1};
        }
    }
    return std::nullopt;
}

/// Returns whether each value is exactly the number at its place.
TENSCOPE_VECTORIZED bool findGridPlaces(std::span<const double> values, DecimalGrid grid, std::uint32_t* places)
{
    // Adding this rounds a number to a whole one, which is then in the lowest bits. No conversion can overflow.
    constexpr double kRounder = 0x1.8p52;
    const auto first = std::bit_cast<std::uint64_t>(grid.first + kRounder);
    std::uint64_t misses = 0;
    for (std::size_t i = 0; i < values.size(); ++i) {
        const double rounded = (values[i] * grid.scale) + kRounder;
        const std::uint64_t place = std::bit_cast<std::uint64_t>(rounded) - first;
        places[i] = static_cast<std::uint32_t>(place);
        misses += static_cast<std::uint64_t>((rounded - kRounder) / grid.scale != values[i]) +
                  static_cast<std::uint64_t>(place >= grid.places);
    }
    return misses == 0;
}

/// Gives up at the first value that is off the grid.
std::optional<std::uint64_t> countOnGrid(const EntryBatch& entries, DecimalGrid grid, const Context& context)
{
    using Bits = std::vector<std::uint64_t>;
    std::atomic<bool> allFit = true;
    const auto visit = [&](Bits& bits, const EntryBatch& block) {
        std::array<std::uint32_t, kScanBlock> places{};
        if (!allFit || !findGridPlaces({block.values, block.size}, grid, places.data())) {
            allFit = false;
            return;
        }
        std::for_each_n(places.begin(), block.size, [words = bits.data()](std::uint32_t place) {
            words[place / 64] |= std::uint64_t{1} << (place % 64);
        });
    };
    Bits seen((grid.places + 63) / 64);
    for (const Bits& part : scanBlocks(entries, seen, context, visit)) {
        std::ranges::transform(seen, part, seen.begin(), std::bit_or());
    }
    const std::uint64_t distinct = std::transform_reduce(seen.begin(), seen.end(), std::uint64_t{0}, std::plus(),
                                                         [](std::uint64_t word) { return std::popcount(word); });
    return allFit ? std::optional(distinct) : std::nullopt;
}

TENSCOPE_VECTORIZED void keysOfValues(const EntryBatch& entries, std::uint64_t* keys)
{
    std::transform(entries.values, entries.values + entries.size, keys, [](double value) {
        const auto bits = std::bit_cast<std::uint64_t>(value + 0.0);
        return std::isnan(value) ? ~std::uint64_t{0} : bits;
    });
}

std::uint64_t countByHashing(const EntryBatch& entries, const Context& context)
{
    std::atomic<std::uint64_t> distinct = 0;
    KeyBuckets<std::uint64_t>(entries, keysOfValues, context).forEach([&](std::span<std::uint64_t> keys) {
        distinct += countDistinct(keys);
    });
    return distinct;
}

} // namespace

std::uint64_t countDistinctValues(const SparseTensor& tensor, const Summary& summary, const Context& context)
{
    if (tensor.info().kind == ValueKind::Complex) {
        return unique(tensor, context).values.size();
    }
    if (summary.min == summary.max && summary.nonFinite == 0) {
        return 1;
    }
    const auto grid = summary.nonFinite == 0 ? finestGridOver(summary) : std::nullopt;
    const auto counted = grid ? countOnGrid(tensor.entries(), *grid, context) : std::nullopt;
    return counted ? *counted : countByHashing(tensor.entries(), context);
}

} // namespace tenscope
