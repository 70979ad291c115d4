#include "core/analysis/Summary.h"

#include "core/base/Parallel.h"
#include "core/platform/Vectorized.h"

#include <tbb/blocked_range.h>

#include <algorithm>
#include <numeric>
#include <optional>

namespace tenscope {

namespace {

/// The summary of real values that are all finite and not zero, as most are; else nothing.
TENSCOPE_VECTORIZED std::optional<Summary> summarizeUsual(std::span<const double> values)
{
    constexpr std::size_t kLanes = 8;
    using Lanes = std::array<double, kLanes>;
    Lanes min;
    Lanes max;
    Lanes smallest;
    Lanes sum{};
    min.fill(INFINITY);
    max.fill(-INFINITY);
    smallest.fill(INFINITY);
    const auto take = [&](std::size_t lane, double value) {
        min[lane] = value < min[lane] ? value : min[lane];
        max[lane] = value > max[lane] ? value : max[lane];
        smallest[lane] = std::abs(value) < smallest[lane] ? std::abs(value) : smallest[lane];
        sum[lane] += value;
    };
    std::size_t done = 0;
    for (; done + kLanes <= values.size(); done += kLanes) {
#pragma GCC unroll 1
        for (std::size_t lane = 0; lane < kLanes; ++lane) {
            take(lane, values[done + lane]);
        }
    }
    std::ranges::for_each(values.subspan(done), [&](double value) { take(0, value); });
    const Summary usual{values.size(),
                        0,
                        0,
                        std::ranges::min(min),
                        std::ranges::max(max),
                        std::accumulate(sum.begin(), sum.end(), 0.0)};
    return std::isfinite(usual.sum) && std::ranges::min(smallest) > 0 ? std::optional(usual) : std::nullopt;
}

} // namespace

void Summary::merge(const Summary& other)
{
    entries += other.entries;
    storedZeros += other.storedZeros;
    nonFinite += other.nonFinite;
    min = std::min(min, other.min);
    max = std::max(max, other.max);
    sum += other.sum;
    areAmounts = areAmounts || other.areAmounts;
}

Summary summarize(const EntryBatch& entries, const Context& context)
{
    const auto summarizeRange = [&](const tbb::blocked_range<std::size_t>& range, Summary total) {
        context.checkpoint();
        if (const auto usual = entries.imaginary == nullptr
                                   ? summarizeUsual({entries.values + range.begin(), range.size()})
                                   : std::nullopt) {
            total.merge(*usual);
            return total;
        }
        Summary part{.entries = range.size()};
        for (std::size_t i = range.begin(); i < range.end(); ++i) {
            const double value = entries.values[i];
            const bool finite = std::isfinite(value);
            if (finite) {
                part.min = std::min(part.min, value);
                part.max = std::max(part.max, value);
                part.sum += value;
            }
            if (!finite || value == 0 || entries.imaginary != nullptr) {
                part.storedZeros += entries.isZero(i) ? 1 : 0;
                part.nonFinite += entries.isFinite(i) ? 0 : 1;
            }
        }
        total.merge(part);
        return total;
    };
    // Adding pairwise, in a tree that the entry count alone decides, also keeps the rounding error small.
    return parallelReduce(tbb::blocked_range<std::size_t>(0, entries.size, 8192), Summary{}, summarizeRange,
                          [](Summary left, const Summary& right) {
                              left.merge(right);
                              return left;
                          });
}

} // namespace tenscope
