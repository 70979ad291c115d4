#include "core/analysis/structure/Rhythm.h"

#include "core/analysis/SelectedEntries.h"
#include "core/base/Text.h"

#include <opencv2/core.hpp>

#include <numeric>
#include <set>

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
    const std::size_t reach = std::min<std::size_t>(period / 32, 3);
    std::pair<double, std::size_t> best{HUGE_VAL, period};
    for (std::size_t near = period - reach; reach > 0 && near <= period + reach; ++near) {
        best = std::min(best, {evidenceFor(series, std::min(near, series.size() / kLeastCycles)).unpredicted, near});
    }
    return best.second;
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

Rhythm rhythmOf(std::span<const double> given, const Context& context)
{

    constexpr double kLeastShare = 0.01;
    constexpr std::size_t kMostPeriods = 6;
    if (given.size() < 4 * kLeastCycles) {
        return {};
    }
    // With a test for each period, noise passes this limit in about one of 10,000 series.
    const double leastDeviate = std::sqrt(2 * std::log(1e4 * static_cast<double>(given.size()) / kLeastCycles)) - 0.6;
    const double scale = std::abs(std::ranges::max(given, {}, [](double value) { return std::abs(value); }));
    Series series(given.size());
    std::ranges::transform(given, series.begin(), [scale](double value) { return value / scale; });
    series = leveled(std::move(series));
    const double energy = energyOf(series);
    Series rest = series;
    std::set<std::size_t> found;
    // The second limit is for a constant series, which leaves only rounding errors.
    while (found.size() < kMostPeriods && energyOf(rest) > std::max(kLeastShare * energy, 1e-18)) {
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
        const std::size_t period = sharpened(rest, best.second);
        if (period == 0 || !found.insert(period).second) {
            break;
        }
        rest = withoutPeriod(std::move(rest), period);
    }
    return {fundamentalsOf(found, series), found.empty() ? 0 : 1 - (energyOf(rest) / energy)};
}

} // namespace

std::vector<std::uint64_t> periodsOf(std::span<const double> series, const Context& context)
{
    return rhythmOf(series, context).periods;
}

std::vector<std::uint64_t> periodsOf(const SparseTensor& tensor, std::size_t mode, const Context& context)
{
    const std::span<const Index> indices = tensor.indices(mode);
    if (indices.empty()) {
        return {};
    }
    const auto [first, last] = std::ranges::minmax(indices);
    const std::size_t length =
        std::min({std::size_t{last} - first + 1, kMaxRhythmLength, 4096 + (64 * indices.size())});
    using Totals = std::vector<std::array<double, 2>>;
    const auto add = [indices, length, values = tensor.values(), start = first](Totals& totals, std::size_t place) {
        if (const std::size_t t = indices[place] - start; t < length) {
            totals[t][0] += 1;
            totals[t][1] += std::isfinite(values[place]) ? values[place] : 0;
        }
    };
    Series counts(length);
    Series sums(length);
    for (const Totals& part : scanSelected(tensor, selectAll(tensor.shape()), Totals(length), context, add)) {
        for (std::size_t t = 0; t < length; ++t) {
            counts[t] += part[t][0];
            sums[t] += part[t][1];
        }
    }
    const Rhythm ofCounts = rhythmOf(counts, context);
    const Rhythm ofSums = sums != counts ? rhythmOf(sums, context) : Rhythm();
    return (ofSums.explained > ofCounts.explained ? ofSums : ofCounts).periods;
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
