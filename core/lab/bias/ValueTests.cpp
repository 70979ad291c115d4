#include "core/lab/bias/ValueTests.h"

#include "core/analysis/ValueBars.h"
#include "core/base/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace tenscope {
namespace {

struct CountedValue {
    double value;
    double count;
};

std::vector<CountedValue> countValues(std::vector<double> values)
{
    std::erase_if(values, [](double value) { return !std::isfinite(value); });
    std::ranges::sort(values);
    std::vector<CountedValue> distinct;
    for (const double value : values) {
        if (distinct.empty() || distinct.back().value != value) {
            distinct.push_back({value + 0.0, 0});
        }
        ++distinct.back().count;
    }
    return distinct;
}

/// The most that the values beside one lead one to expect of it. At an end, their trend may go on.
double countByNeighbors(const std::vector<CountedValue>& distinct, std::size_t place)
{
    if (place > 0 && place + 1 < distinct.size()) {
        return std::max(distinct[place - 1].count, distinct[place + 1].count);
    }
    const double near = distinct[place == 0 ? 1 : place - 1].count;
    const double next = distinct[place == 0 ? 2 : place - 2].count;
    return std::max(near, 1.3 * near * near / next * (near > 1.2 * next ? 1.5 : 0));
}

} // namespace

void ValueTests::add(const SeedRun& run)
{
    constexpr std::size_t kPerSeed = 8192;
    const std::vector<double> values = run.sampledValues();
    m_values.insert(m_values.end(), values.begin(),
                    values.begin() + static_cast<std::ptrdiff_t>(std::min(values.size(), kPerSeed)));
    m_vary = m_vary || std::ranges::adjacent_find(values, std::not_equal_to()) != values.end();
    m_entries += static_cast<double>(run.tensor->nnz());
    m_nonFinite += static_cast<double>(
        std::ranges::count_if(run.tensor->values(), [](double value) { return !std::isfinite(value); }));
}

void ValueTests::judge(const Judging& judging) const
{
    const std::vector<CountedValue> distinct = countValues(m_values);
    const ValueBars bars(m_values);
    std::optional<std::size_t> plot;
    if (distinct.size() > 1) {
        plot = judging.report.add(
            {.title = "% of the entries by value", .curves = {{bars.percentages(m_values)}}, .labels = bars.labels()});
    }
    if (m_nonFinite > 0) {
        judging.offer({"non-finite",
                       {},
                       fmt::format("{} of the values are NaN or infinite.", formatShare(m_nonFinite / m_entries, 2)),
                       "the logarithm of a draw that can be 0, or a division by one.",
                       0,
                       m_nonFinite / m_entries,
                       plot});
    }
    if (!m_vary && !distinct.empty() && m_entries >= 8 * static_cast<double>(judging.report.seeds) &&
        (distinct.size() > 1 || distinct[0].value == 0)) {
        const bool areZero = distinct.size() == 1;
        judging.offer(
            {"value-spike",
             {},
             areZero ? "Every stored value is 0." : "Each tensor has a single value, which changes with the seed.",
             areZero ? "a draw below 1 that is cut to a whole number, or values that are never set."
                     : "a value that is drawn once, outside the loop.",
             0,
             1,
             plot});
        return;
    }
    // Among fewer values, any mixture may be meant.
    std::optional<std::size_t> spike;
    double deviance = 0;
    for (std::size_t place = 0; distinct.size() >= 4 && place < distinct.size(); ++place) {
        const double usual = countByNeighbors(distinct, place);
        if (distinct[place].count > 1.4 * usual && splitDeviance(distinct[place].count, 1, usual, 1) > deviance) {
            deviance = splitDeviance(distinct[place].count, 1, usual, 1);
            spike = place;
        }
    }
    if (!spike || !plot) {
        return;
    }
    const auto [value, count] = distinct[*spike];
    const double ratio = count / std::max(distinct[*spike == 0 ? 1 : *spike - 1].count,
                                          distinct[*spike + (*spike + 1 < distinct.size() ? 1 : -1)].count);
    const bool isEnd = *spike == 0 || *spike + 1 == distinct.size();
    judging.offer(
        {"value-spike",
         {},
         fmt::format("The value {} fills {} of the entries, {} what a value beside it does.", formatRounded(value, 6),
                     formatShare(count / static_cast<double>(m_values.size()), 2), formatRatio(ratio)),
         isEnd ? "values that are clipped into range, or a default that stands in for a missing one."
               : "truncation toward zero, as int() does, or a default that stands in for a missing value.",
         Judging::adjusted(Noise{judging.redundancy}.chanceOf(deviance), 2 * static_cast<double>(distinct.size())),
         ratio,
         plot,
         {IndexRange::only(bars.barOf(value))}});
}

} // namespace tenscope
