#include "core/analysis/structure/Rhythm.h"

#include "core/analysis/structure/IndexTotals.h"
#include "core/base/Parallel.h"
#include "core/base/Text.h"

#include <opencv2/core.hpp>

#include <bit>
#include <numeric>
#include <set>
#include <utility>

// A period shows as a positive sum of the products of values that lie a multiple of it apart. The autocorrelation gives
// that sum for all periods at once, and so proposes a few. Each is then tested with the series' drift filtered out. The
// clearest is subtracted, and the search repeats on what is left.
namespace tenscope {
namespace {

using Series = std::vector<double>;

constexpr std::size_t kLeastCycles = 3;

double energyOf(std::span<const double> series)
{
    return std::inner_product(series.begin(), series.end(), series.begin(), 0.0);
}

/// Without its mean and its slope.
Series leveled(Series series)
{
    const auto count = static_cast<double>(series.size());
    const auto placeOf = [count](std::size_t t) { return static_cast<double>(t) - ((count - 1) / 2); };
    const double mean = std::reduce(series.begin(), series.end()) / count;
    double slope = 0;
    for (std::size_t t = 0; t < series.size(); ++t) {
        slope += (series[t] - mean) * placeOf(t) / (count * ((count * count) - 1) / 12);
    }
    for (std::size_t t = 0; t < series.size(); ++t) {
        series[t] -= mean + (slope * placeOf(t));
    }
    return series;
}

/// Each value less a share of the one before it.
Series filtered(const Series& series, double share)
{
    Series result(series.size() - 1);
    std::ranges::transform(std::span(series).subspan(1), series, result.begin(),
                           [share](double now, double before) { return now - (share * before); });
    return result;
}

/// Each value less the mean of those at the same phase.
Series withoutPeriod(Series series, std::size_t period)
{
    Series sums(period);
    for (std::size_t begin = 0; begin < series.size(); begin += period) {
        std::ranges::transform(sums, std::span(series).subspan(begin), sums.begin(), std::plus());
    }
    for (std::size_t phase = 0; phase < period; ++phase) {
        const std::size_t cycles = (series.size() - phase + period - 1) / period;
        sums[phase] /= static_cast<double>(cycles);
    }
    for (std::size_t begin = 0; begin < series.size(); begin += period) {
        std::ranges::transform(std::span(series).subspan(begin), sums, &series[begin], std::minus());
    }
    return series;
}

/// Without the slope from its first cycle to its last. A fitted slope would take up a part of a few long cycles too.
Series withoutDrift(Series series, std::size_t period)
{
    const auto length = static_cast<std::ptrdiff_t>(period);
    const double rise =
        std::reduce(series.end() - length, series.end()) - std::reduce(series.begin(), series.begin() + length);
    const double slope = rise / static_cast<double>(period * (series.size() - period));
    for (std::size_t t = 0; t < series.size(); ++t) {
        series[t] -= slope * (static_cast<double>(t) - (static_cast<double>(series.size() - 1) / 2));
    }
    return series;
}

/// How far a sum of products lies above chance, as a normal deviate. Measuring it by the products' own squares keeps a
/// few spikes from looking significant. The sum is distributed much like a chi-square, whose cube root is nearly
/// normal.
double deviateOf(double products, double squaredProducts, std::size_t period)
{
    const auto freedom = static_cast<double>(period - 1);
    const double ratio = 1 + (squaredProducts > 0 ? products * std::sqrt(2 / freedom / squaredProducts) : 0);
    return (std::cbrt(ratio) - 1 + (2 / (9 * freedom))) * std::sqrt(4.5 * freedom);
}

Series autocorrelationOf(Series series)
{
    series.resize(cv::getOptimalDFTSize(static_cast<int>(2 * series.size())));
    cv::Mat row(1, static_cast<int>(series.size()), CV_64F, series.data());
    cv::dft(row, row);
    cv::mulSpectrums(row, row, row, 0, true);
    cv::idft(row, row, cv::DFT_SCALE);
    return series;
}

void proposePeriods(const Series& series, std::size_t longest, std::set<std::size_t>& proposed)
{
    constexpr std::ptrdiff_t kProposals = 5;
    const Series products = autocorrelationOf(series);
    std::vector<std::pair<double, std::size_t>> scored;
    for (std::size_t period = 2; period <= longest; ++period) {
        double sum = 0;
        double pairs = 0;
        for (std::size_t lag = period; lag < series.size(); lag += period) {
            sum += products[lag];
            pairs += static_cast<double>(series.size() - lag);
        }
        scored.emplace_back(-sum / std::sqrt(pairs), period);
    }
    const auto best = scored.begin() + std::min(kProposals, std::ssize(scored));
    std::ranges::partial_sort(scored, best);
    std::for_each(scored.begin(), best, [&](const auto& proposal) { proposed.insert(proposal.second); });
}

struct Evidence {
    /// Against chance.
    double deviate = 0;
    /// Among periods that are all beyond chance, a true one has a higher score than its multiples and its parts.
    double score = 0;
    /// Its shape is the same early, midway and late. A stretch that repeats only for a while fails this.
    bool isLasting = false;
    /// The variance of what neither the period nor the values before predict.
    double unpredicted = 0;
};

bool lasts(std::span<const double> series, std::size_t period)
{
    std::array<Series, 3> thirds;
    thirds.fill(Series(period));
    const std::size_t cycles = series.size() / period;
    for (std::size_t cycle = 0; cycle < cycles; ++cycle) {
        Series& sums = thirds[3 * cycle / cycles];
        std::ranges::transform(sums, series.subspan(cycle * period), sums.begin(), std::plus());
    }
    const auto agree = [&](std::size_t a, std::size_t b) {
        return std::inner_product(thirds[a].begin(), thirds[a].end(), thirds[b].begin(), 0.0) >
               0.25 * std::sqrt(energyOf(thirds[a]) * energyOf(thirds[b]));
    };
    return agree(0, 1) && agree(1, 2) && agree(0, 2);
}

Evidence evidenceFor(Series series, std::size_t period)
{
    // What the period leaves unexplained tells how much each value follows from the ones before it.
    const bool isLasting = lasts(series, period);
    Series rest = withoutPeriod(series, period);
    for (int round = 0; round < 2 && energyOf(rest) > 1e-18 * energyOf(series); ++round) {
        const double share = std::inner_product(rest.begin() + 1, rest.end(), rest.begin(), 0.0) / energyOf(rest);
        // A random walk is estimated a little below 1, and the drift that this would leave can pass for a long period.
        const double taken = share > 0.8 ? 1 : std::max(share, 0.0);
        rest = filtered(rest, taken);
        series = filtered(series, taken);
    }
    series = leveled(std::move(series));
    std::vector<std::array<double, 2>> sums(period);
    double products = 0;
    double squaredProducts = 0;
    for (std::size_t t = 0, phase = 0; t < series.size(); ++t, phase = phase + 1 < period ? phase + 1 : 0) {
        auto& [sum, squares] = sums[phase];
        products += sum * series[t];
        squaredProducts += squares * series[t] * series[t];
        sum += series[t];
        squares += series[t] * series[t];
    }
    return {deviateOf(products, squaredProducts, period),
            squaredProducts > 0 ? products / std::sqrt(squaredProducts) : 0, isLasting || lasts(series, period),
            energyOf(rest) / static_cast<double>(rest.size() - period)};
}

/// A few long cycles score about as high with a length that is slightly off. The true one predicts the series best.
std::size_t sharpened(const Series& series, std::size_t period)
{
    const auto errorOf = [&](std::size_t length) {
        return evidenceFor(withoutDrift(series, length), length).unpredicted;
    };
    const IndexRange allowed{period - (period / 16),
                             std::min(period + (period / 16), series.size() / kLeastCycles) + 1};
    std::pair best{period >= 32 ? errorOf(period) : 0, period};
    for (std::size_t step = std::bit_floor(period / 32); step > 0; step /= 2) {
        for (std::size_t middle = 0; std::exchange(middle, best.second) != best.second;) {
            for (const std::size_t near : {middle - step, middle + step}) {
                best = allowed.contains(near) ? std::min(best, {errorOf(near), near}) : best;
            }
        }
    }
    return best.second;
}

/// A cycle whose length is no whole number, such as a month of days, is found as the several that come nearest to one.
/// Returns the length of a single cycle.
double singleCycleIn(const Series& series, std::size_t period)
{
    constexpr std::size_t kMostCycles = 16;
    Series shape = withoutPeriod(series, period);
    shape.resize(period);
    std::ranges::transform(series, shape, shape.begin(), std::minus());
    for (std::size_t cycles = std::min(kMostCycles, period / 2); cycles > 1; --cycles) {
        double agreement = 0;
        for (std::size_t cycle = 1; cycle < cycles; ++cycle) {
            const std::size_t shift = ((cycle * period) + (cycles / 2)) / cycles;
            for (std::size_t phase = 0; phase < period; ++phase) {
                agreement += shape[phase] * shape[(phase + shift) % period];
            }
        }
        if (agreement > 0.75 * static_cast<double>(cycles - 1) * energyOf(shape)) {
            return static_cast<double>(period) / static_cast<double>(period % cycles == 0 ? 1 : cycles);
        }
    }
    return static_cast<double>(period);
}

/// Scaled to at most 1. The few most extreme values are cut back, since one outlier could outweigh all the rest.
Series tamed(std::span<const double> given)
{
    Series series(given.begin(), given.end());
    const auto extremes = static_cast<std::ptrdiff_t>(std::min<std::size_t>(series.size() / 64, 3));
    const auto ranked = [&series](std::ptrdiff_t rank) {
        std::ranges::nth_element(series, series.begin() + rank);
        return series[rank];
    };
    const double low = ranked(extremes);
    const double high = ranked(std::ssize(series) - 1 - extremes);
    std::ranges::transform(given, series.begin(),
                           [=](double value) { return std::clamp(value, low, high) / std::max({-low, high, 1e-300}); });
    return series;
}

/// The share of a leveled series' variance that a period explains, beyond what fitting so many means would by chance.
double explainedBy(const Series& series, std::size_t period)
{
    const auto count = static_cast<double>(series.size());
    return 1 -
           (energyOf(withoutPeriod(series, period)) / energyOf(series) * count / (count - static_cast<double>(period)));
}

struct Rhythm {
    std::vector<std::uint64_t> periods;
    double explained = 0;
};

/// The periods that were found, and their parts. A part of a longer period is one in its own right only if it has much
/// of that period's shape.
std::vector<std::uint64_t> fundamentalsOf(const std::set<std::size_t>& found, const Series& series)
{
    std::vector<std::uint64_t> kept;
    double explainedByLast = 0;
    for (std::size_t period = found.empty() ? 0 : *found.rbegin(); period > 1; --period) {
        const auto longer = std::ranges::find_if(kept, [period](std::uint64_t other) { return other % period == 0; });
        if (longer == kept.end() && !found.contains(period)) {
            continue;
        }
        const double explained = explainedBy(series, period);
        if (longer == kept.end() || explained > (*longer <= 4 * period ? 0.75 : 0.25) * explainedBy(series, *longer)) {
            // The last one may have been kept only for being a multiple of this one.
            if (longer == kept.begin() && !kept.empty() && !found.contains(*longer) &&
                explained > 0.9 * explainedByLast) {
                kept.erase(longer);
            }
            kept.insert(kept.begin(), period);
            explainedByLast = explained;
        }
    }
    return kept;
}

/// A few cycles are too little for a test against noise, but they convince if they are exactly alike.
Rhythm exactRhythmOf(std::span<const double> series)
{
    constexpr std::size_t kLeastRepeated = 12;
    constexpr std::size_t kLongest = 1024;
    for (std::size_t period = 1; period <= std::min(series.size() / kLeastCycles, kLongest); ++period) {
        if (series.size() - period >= kLeastRepeated &&
            std::equal(series.begin() + static_cast<std::ptrdiff_t>(period), series.end(), series.begin())) {
            return period > 1 ? Rhythm{{period}, 1} : Rhythm();
        }
    }
    return {};
}

Rhythm rhythmOf(std::span<const double> given, const Context& context)
{
    constexpr double kLeastShare = 0.01;
    constexpr std::size_t kMostPeriods = 6;
    if (given.size() < 4 * kLeastCycles) {
        return {};
    }
    // With a test for each period, noise passes this limit in about one of 10,000 series.
    const double leastDeviate = std::sqrt(2 * std::log(1e4 * static_cast<double>(given.size()) / kLeastCycles)) - 0.6;
    const Series series = leveled(tamed(given));
    const double energy = energyOf(series);
    Series rest = series;
    std::set<std::size_t> found;
    std::set<std::uint64_t> rounded;
    // The second limit is for a constant series, which leaves only rounding errors.
    for (std::size_t round = 0; round < kMostPeriods && energyOf(rest) > std::max(kLeastShare * energy, 1e-18);
         ++round) {
        std::set<std::size_t> proposed;
        proposePeriods(rest, rest.size() / kLeastCycles, proposed);
        proposePeriods(leveled(filtered(rest, 1)), rest.size() / kLeastCycles, proposed);
        std::pair<double, std::size_t> best{};
        for (const std::size_t period : proposed) {
            context.checkpoint();
            if (const Evidence evidence = evidenceFor(rest, period);
                evidence.deviate > leastDeviate && evidence.isLasting &&
                explainedBy(rest, period) * energyOf(rest) > kLeastShare * energy) {
                best = std::max(best, {evidence.score, period});
            }
        }
        if (best.second == 0) {
            break;
        }
        const std::size_t period = sharpened(rest, best.second);
        rest = withoutDrift(std::move(rest), period);
        const auto single = static_cast<std::uint64_t>(std::llround(singleCycleIn(rest, period)));
        const auto isPartOfKnown = [period](std::uint64_t known) {
            const std::uint64_t cycles = (period + (known / 2)) / known;
            return period + cycles >= cycles * known && period <= (cycles * known) + cycles;
        };
        if (single == period && std::ranges::none_of(rounded, isPartOfKnown)) {
            found.insert(period);
        } else if (rounded.empty() && single != period) {
            rounded.insert(single);
        }
        rest = leveled(withoutPeriod(std::move(rest), period));
    }
    std::ranges::copy(fundamentalsOf(found, series), std::inserter(rounded, rounded.end()));
    return rounded.empty() ? exactRhythmOf(given)
                           : Rhythm{{rounded.begin(), rounded.end()}, 1 - (energyOf(rest) / energy)};
}

} // namespace

std::vector<std::uint64_t> periodsOf(std::span<const double> series, const Context& context)
{
    return rhythmOf(series, context).periods;
}

std::vector<std::vector<std::uint64_t>> periodsOfModes(const SparseTensor& tensor, const Context& context)
{

    std::vector<std::vector<std::uint64_t>> periods;
    forEachModesTotals(tensor, kMaxRhythmLength, context, [&](const IndexTotals& mode) {
        Rhythm ofCounts;
        Rhythm ofSums;
        parallelInvoke([&] { ofCounts = rhythmOf(mode.counts, context); },
                       [&] { ofSums = mode.sums != mode.counts ? rhythmOf(mode.sums, context) : Rhythm(); });
        periods.push_back((ofSums.explained > ofCounts.explained ? ofSums : ofCounts).periods);
    });
    return periods;
}

std::string describePeriods(std::span<const std::uint64_t> periods)
{
    std::string text;
    for (const std::uint64_t& period : periods) {
        text += (text.empty() ? "" : (&period == &periods.back() ? " and " : ", ")) + formatCount(period);
    }
    return text.empty() ? "none" : text;
}

} // namespace tenscope
