#include "core/lab/bias/Periods.h"

#include "core/base/Text.h"
#include "core/tensor/Numbering.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace tenscope {
namespace {

/// The periods that are tried are the divisors of these.
constexpr std::array<std::uint32_t, 4> kFoldedLengths{55'440, 25'600, 4199, 3000};
constexpr std::uint64_t kLongestPeriod = 1024;
constexpr double kPeriodsTried = 200;

/// How many entries there are at the indices with one remainder, and how many an even mode would have.
struct Remainder {
    double count = 0;
    double expected = 0;
};

std::vector<Remainder> remaindersOf(const std::vector<double>& folded, std::uint64_t period, const PooledCounts& counts)
{
    std::vector<Remainder> remainders(period);
    for (std::size_t begin = 0; begin < folded.size(); begin += period) {
        for (std::size_t rest = 0; rest < std::min(period, folded.size() - begin); ++rest) {
            remainders[rest].count += folded[begin + rest];
        }
    }
    for (std::size_t rest = 0; rest < period; ++rest) {
        const std::uint64_t indices = (counts.size + period - 1 - rest) / period;
        remainders[rest].expected = counts.total() * static_cast<double>(indices) / static_cast<double>(counts.size);
    }
    return remainders;
}

std::string seriesFrom(std::uint64_t first, std::uint64_t step)
{
    return fmt::format("{}, {}, {}, ...", toUser(first), toUser(first + step), toUser(first + (2 * step)));
}

BiasPlot plotOfFirstIndices(const PooledCounts& counts, std::uint64_t period, const std::string& modeName)
{
    const std::uint64_t shown = std::min({counts.size, std::max<std::uint64_t>(4 * period, 16), 4 * kLongestPeriod});
    const std::uint64_t folded = std::max<std::uint64_t>(shown / period, 1) * period;
    std::vector<double> shares(std::min(folded, shown));
    for (std::size_t place = 0; place < counts.filled.size(); ++place) {
        if (const std::uint64_t rest = counts.filled[place] % folded; rest < shares.size()) {
            shares[rest] += 100 * counts.countAt(place) / counts.total();
        }
    }
    return {.title = fmt::format("% of the entries by index of {}, folded every {}", modeName, folded),
            .curves = {{shares}},
            .indices = shares.size()};
}

std::optional<Period> findStride(const PooledCounts& counts, Noise noise)
{
    const std::vector<Index>& filled = counts.filled;
    if (filled.size() < 3 || filled.back() - filled.front() < counts.size / 2) {
        return std::nullopt;
    }
    std::uint64_t least = counts.size;
    std::uint64_t common = 0;
    for (std::size_t place = 1; place < filled.size() && least > 1; ++place) {
        least = std::min<std::uint64_t>(least, filled[place] - filled[place - 1]);
        common = std::gcd<std::uint64_t>(common, filled[place] - filled[place - 1]);
    }
    const auto distinct = static_cast<double>(filled.size());
    if (common > 1) {
        const double draws = std::min(counts.total() / noise.dispersion, std::max(distinct, counts.total() / 64)) - 2;
        const auto stride = static_cast<double>(common);
        return Period{common,
                      std::pow(stride, -draws),
                      stride,
                      fmt::format("only one index in {} is ever filled: {}", formatCount(common),
                                  seriesFrom(filled.front() % common, common)),
                      {}};
    }
    const double spacing = static_cast<double>(filled.back() - filled.front()) / distinct;
    return Period{least,
                  std::exp(-static_cast<double>(least - 1) * distinct / spacing),
                  spacing,
                  fmt::format("the filled indices are always at least {} apart, so that most are never reached",
                              formatCount(least)),
                  {}};
}

Period describePeriod(const std::vector<Remainder>& remainders, double p)
{
    const auto worst = std::ranges::max_element(
        remainders, {}, [](Remainder rest) { return countDeviance(rest.count, rest.expected); });
    const std::string indices = seriesFrom(worst - remainders.begin(), remainders.size());
    const double ratio = worst->count / worst->expected;
    return {remainders.size(),
            p,
            ratio,
            fmt::format("a pattern repeats every {} indices: {} {}", remainders.size(), indices,
                        ratio == 0 ? "are never filled" : "get " + formatRatio(ratio) + " their share of the entries"),
            {}};
}

std::optional<Period> findFavoredRemainders(const PooledCounts& counts, Noise noise)
{
    // A slope, a step or a spike favors some remainders too, but by no more than the two fullest indices hold.
    std::array<double, 2> fullest{};
    std::array<std::vector<double>, kFoldedLengths.size()> folded;
    std::ranges::transform(kFoldedLengths, folded.begin(),
                           [&](std::uint64_t length) { return std::vector<double>(std::min(length, counts.size)); });
    for (std::size_t place = 0; place < counts.filled.size(); ++place) {
        fullest = {std::max(fullest[0], counts.countAt(place)),
                   std::clamp(counts.countAt(place), fullest[1], fullest[0])};
        for (std::size_t k = 0; k < folded.size(); ++k) {
            folded[k][counts.filled[place] % kFoldedLengths[k]] += counts.countAt(place);
        }
    }
    const double allowance = fullest[0] + fullest[1];
    std::optional<Period> best;
    double bestFit = 0;
    for (std::uint64_t period = 2; period <= std::min(kLongestPeriod, counts.size / 3); ++period) {
        const auto* length =
            std::ranges::find_if(kFoldedLengths, [period](std::uint64_t own) { return own % period == 0; });
        if (length == kFoldedLengths.end()) {
            continue;
        }
        const std::vector<Remainder> remainders = remaindersOf(folded[length - kFoldedLengths.begin()], period, counts);
        double certain = 0;
        double strongest = 0;
        double fit = 0;
        for (const auto [count, expected] : remainders) {
            const double deviance = countDeviance(std::clamp(expected, count - allowance, count + allowance), expected);
            certain += deviance / noise.dispersion;
            strongest = std::max(strongest, deviance);
            fit += (countDeviance(count, expected) / noise.dispersion) - 3;
        }
        const auto classes = static_cast<double>(period);
        const double p =
            kPeriodsTried * std::min(chanceOfSquares(certain, classes), classes * noise.chanceOf(strongest));
        // A multiple of the period fits as well, and a little better by chance.
        if (p < kFalseAlarms && (!best || fit > 1.15 * bestFit)) {
            best = describePeriod(remainders, p);
            bestFit = fit;
        }
    }
    return best;
}

} // namespace

std::optional<Period> findPeriod(const PooledCounts& counts, Noise noise, const std::string& modeName)
{
    std::optional<Period> found = findStride(counts, noise);
    if (!found || found->p > 1e-6) {
        found = findFavoredRemainders(counts, noise);
    }
    if (found) {
        found->plot = plotOfFirstIndices(counts, found->length, modeName);
    }
    return found;
}

} // namespace tenscope
