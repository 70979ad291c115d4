#include "core/lab/bias/FeatureComparison.h"

#include "core/base/Text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <ranges>

namespace tenscope {
namespace {

std::vector<double> valuesOfBoth(const SparseTensor& a, const SparseTensor& b)
{
    std::vector<double> values(a.values().begin(), a.values().end());
    values.insert(values.end(), b.values().begin(), b.values().end());
    return values;
}

/// The features that the report lists for both sides, and by which it tells its sensitivity.
bool isHeadline(const Feature& feature)
{
    return feature.kind == "counts" || feature.name.starts_with("mean ") || feature.name.starts_with("deviation ");
}

BiasFinding findingOf(const Feature& feature, std::size_t place, double inA, double inB, double p)
{
    return {feature.kind,
            feature.modes,
            fmt::format("The {}{} is {} in A, and {} in B.", feature.name,
                        feature.placeOf ? " " + feature.placeOf(place) : "", formatRounded(inA, 4),
                        formatRounded(inB, 4)),
            {},
            p,
            inA != 0 ? inB / inA : INFINITY};
}

} // namespace

FeatureComparison::FeatureComparison(const SparseTensor& firstOfA, const SparseTensor& firstOfB)
    : m_common(firstOfA.info()), m_bars(valuesOfBoth(firstOfA, firstOfB))
{
    std::vector<std::uint64_t> sizes = firstOfA.shape().sizes();
    std::ranges::transform(sizes, firstOfB.shape().sizes(), sizes.begin(), std::ranges::max);
    m_common.shape = Shape(sizes);
}

void FeatureComparison::add(Side side, const SparseTensor& tensor, const Context& context)
{
    if (tensor.order() != m_common.shape.order()) {
        throw UsageError("the order of the tensor changes with the seed");
    }
    m_features = featuresOf(tensor, m_common, m_bars, context);
    m_numbers.resize(m_features.size());
    for (std::size_t feature = 0; feature < m_features.size(); ++feature) {
        const std::vector<double>& numbers = m_features[feature].numbers;
        m_numbers[feature].resize(numbers.size());
        for (std::size_t place = 0; place < numbers.size(); ++place) {
            m_numbers[feature][place][static_cast<std::size_t>(side)].add(numbers[place]);
        }
    }
    m_entryCounts[static_cast<std::size_t>(side)].push_back(static_cast<double>(tensor.nnz()));
}

double FeatureComparison::freedom() const
{
    return static_cast<double>(m_entryCounts[0].size() + m_entryCounts[1].size()) - 2;
}

std::vector<double> FeatureComparison::errorsOf(const std::vector<Both>& numbers) const
{
    std::vector<double> errors;
    for (const auto& [a, b] : numbers) {
        const double variance = ((a.variance() * (a.count() - 1)) + (b.variance() * (b.count() - 1))) / freedom();
        errors.push_back(std::sqrt(variance * ((1 / a.count()) + (1 / b.count()))));
    }
    if (isBSingle()) {
        // One tensor is no mean, so its numbers are skewed, and it may show what was too rare for A's seeds.
        const double least = std::ranges::max(errors) / 3;
        std::ranges::for_each(errors, [least](double& error) { error = 1.5 * std::max(error, least); });
    }
    return errors;
}

double FeatureComparison::scoreOf(double difference, double error) const
{
    // A number that all of A's seeds share may still differ once in as many tensors.
    return std::min(difference / error, isBSingle() && error == 0 && difference <= 2 ? 0 : 1e9);
}

std::string FeatureComparison::describe(const Both& number, Side side) const
{
    const Moments& own = number[static_cast<std::size_t>(side)];
    const auto format = [](double value, int digits) {
        return std::abs(value) >= 1000 && std::abs(value) < 1e15 && value > 0 ? formatCount(std::llround(value))
                                                                              : formatRounded(value, digits);
    };
    std::string text = format(own.mean(), 4) + (own.deviation() > 0 ? " ± " + format(own.deviation(), 2) : "");
    if (own.count() == 1 && number[0].deviation() > 0) {
        text += fmt::format(" ({:+.1f} σ)", (own.mean() - number[0].mean()) / number[0].deviation());
    }
    return text;
}

BiasReport FeatureComparison::partialReport() const
{
    BiasReport report{.seeds = m_entryCounts[0].size()};
    for (std::size_t feature = 0; feature < m_features.size(); ++feature) {
        const Feature& about = m_features[feature];
        if (isHeadline(about)) {
            report.statistics.push_back(
                {about.name, describe(m_numbers[feature][0], Side::A), describe(m_numbers[feature][0], Side::B)});
        }
        if (!about.plot) {
            continue;
        }
        BiasPlot& plot = report.plots.emplace_back(*about.plot);
        plot.grids.resize(2 * plot.grids.size(), plot.grids.empty() ? BiasGrid() : plot.grids[0]);
        plot.curves.resize(plot.grids.empty() ? 2 : 0);
        for (const Both& number : m_numbers[feature]) {
            for (std::size_t side = 0; side < 2; ++side) {
                if (plot.grids.empty()) {
                    plot.curves[side].mean.push_back(number[side].mean());
                    plot.curves[side].deviation.push_back(number[side].deviation());
                } else {
                    plot.grids[side].ratios.push_back(number[side].mean() * static_cast<double>(about.numbers.size()) /
                                                      100);
                }
            }
        }
    }
    return report;
}

std::string FeatureComparison::describeSensitivity(double tests) const
{
    // A difference of this many standard errors is found nine times in ten.
    const double visible = criticalT(kFalseAlarms / tests, freedom()) + 1.3;
    std::vector<std::string> parts;
    for (std::size_t feature = 0; feature < m_features.size(); ++feature) {
        const Feature& about = m_features[feature];
        if (isHeadline(about) && (about.modes.empty() || about.modes[0] + 1 == m_common.shape.order())) {
            const double least = visible * errorsOf(m_numbers[feature])[0];
            const double mean = std::abs(m_numbers[feature][0][0].mean());
            parts.push_back(fmt::format(
                "{} in the {}",
                least == 0 ? "any difference" : (least < mean ? formatShare(least / mean, 2) : formatRounded(least, 2)),
                about.name));
        }
    }
    return fmt::format("These differences would have shown: {}.", fmt::join(parts, ", "));
}

/// A count that is exact on one side and random on the other has the same mean.
std::optional<BiasFinding> FeatureComparison::judgeSteadiness(double tests) const
{
    Both strays;
    for (std::size_t side = 0; side < 2; ++side) {
        std::ranges::for_each(m_entryCounts[side],
                              [&](double count) { strays[side].add(std::abs(count - m_numbers[0][0][side].mean())); });
    }
    const double p = chanceOfT((strays[0].mean() - strays[1].mean()) / errorsOf({strays})[0], freedom()) * tests;
    if (p <= kFalseAlarms && !isBSingle()) {
        return BiasFinding{"counts",
                           {},
                           fmt::format("From seed to seed, the number of entries varies by {} in A, and by {} in B.",
                                       formatRounded(m_numbers[0][0][0].deviation(), 3),
                                       formatRounded(m_numbers[0][0][1].deviation(), 3)),
                           {},
                           p,
                           strays[1].mean() / strays[0].mean()};
    }
    return std::nullopt;
}

bool FeatureComparison::varies(Side side) const
{
    return std::ranges::any_of(m_numbers | std::views::join, [side](const Both& number) {
        return number[static_cast<std::size_t>(side)].variance() > 0;
    });
}

BiasReport FeatureComparison::judge() const
{
    BiasReport report = partialReport();
    if (varies(Side::A) != varies(Side::B) && !isBSingle()) {
        report.findings = {{"same-tensor",
                            {},
                            fmt::format("All of {}'s seeds give the same tensor.", varies(Side::A) ? 'B' : 'A'),
                            "a seed that is never passed to the random source, or a fixed one that replaces it."}};
        return report;
    }
    // Every feature gets the same share of the false alarms, and splits it among its numbers.
    const auto tests = static_cast<double>(m_features.size() + 1);
    std::map<std::pair<std::string_view, std::vector<std::size_t>>, std::pair<double, BiasFinding>> strongest;
    std::map<std::pair<std::string_view, std::vector<std::size_t>>, std::size_t> plots;
    for (std::size_t feature = 0; feature < m_features.size(); ++feature) {
        const Feature& about = m_features[feature];
        const std::size_t plot =
            about.plot ? plots.try_emplace({about.kind, about.modes}, plots.size()).first->second : 0;
        const std::vector<double> errors = errorsOf(m_numbers[feature]);
        for (std::size_t place = 0; place < errors.size(); ++place) {
            const auto& [a, b] = m_numbers[feature][place];
            const double difference = std::abs(a.mean() - b.mean());
            const double t = scoreOf(difference, errors[place]);
            const double p = chanceOfT(t, freedom()) * tests * static_cast<double>(errors.size());
            if (difference <=
                    about.tolerance * std::max({std::abs(a.mean()), std::abs(b.mean()), a.deviation(), 1e-300}) ||
                p > kFalseAlarms) {
                continue;
            }
            if (about.plot && about.plot->grids.empty()) {
                report.plots[plot].marks.push_back({place * about.plot->binWidth, (place + 1) * about.plot->binWidth});
            }
            if (auto& [most, finding] = strongest[{about.kind, about.modes}]; t > most) {
                most = t;
                finding = findingOf(about, place, a.mean(), b.mean(), p);
            }
        }
    }
    for (auto& [key, found] : strongest) {
        found.second.plot = plots.contains(key) ? std::optional(plots[key]) : std::nullopt;
        report.findings.push_back(found.second);
    }
    if (auto finding = judgeSteadiness(tests)) {
        report.findings.push_back(*std::move(finding));
    }
    std::ranges::stable_sort(report.findings, {}, &BiasFinding::p);
    report.limits.push_back(describeSensitivity(tests));
    return report;
}

} // namespace tenscope
