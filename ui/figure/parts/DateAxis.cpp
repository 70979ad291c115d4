#include "ui/figure/parts/DateAxis.h"

#include "core/base/Text.h"
#include "core/io/ReadOptions.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace tenscope::ui {
namespace {

struct TickUnit {
    TimeStep step;
    std::uint32_t count;
};

double hoursIn(TimeStep step)
{
    constexpr std::array<double, 4> kHours{1, 24, 168, 730};
    return kHours.at(static_cast<std::size_t>(step));
}

TickUnit tickUnitFor(TimeStep step, double spacing)
{
    using enum TimeStep;
    static constexpr auto kUnits = std::to_array<TickUnit>({{Hour, 1},
                                                            {Hour, 3},
                                                            {Hour, 6},
                                                            {Hour, 12},
                                                            {Day, 1},
                                                            {Day, 2},
                                                            {Week, 1},
                                                            {Week, 2},
                                                            {Month, 1},
                                                            {Month, 2},
                                                            {Month, 3},
                                                            {Month, 6},
                                                            {Month, 12},
                                                            {Month, 24},
                                                            {Month, 60},
                                                            {Month, 120},
                                                            {Month, 600},
                                                            {Month, 2400},
                                                            {Month, 12'000}});
    const auto isWideEnough = [&](TickUnit unit) {
        return unit.count * hoursIn(unit.step) >= std::max(spacing, 1.0) * hoursIn(step);
    };
    return *std::find_if(kUnits.begin(), kUnits.end() - 1, isWideEnough);
}

std::optional<Hours> timeOfLabel(std::string_view label)
{
    return parseDate(std::string(label) + (label.size() == 7 ? "-01" : ""), DateOrder::YearFirst);
}

Hours startOfStep(std::uint32_t count, TimeStep step)
{
    return timeOfLabel(labelOfStep(count, step)).value_or(0);
}

std::uint32_t yearOf(Hours time)
{
    return stepsUntil(time, TimeStep::Month) / 12;
}

std::string textOfTick(Hours time, TickUnit unit)
{
    const std::string_view month = words(kMonthNames).at(stepsUntil(time, TimeStep::Month) % 12);
    if (unit.step == TimeStep::Month) {
        return unit.count >= 12 ? fmt::to_string(yearOf(time)) : fmt::format("{} {}", month, yearOf(time));
    }
    return time % 24 == 0 ? fmt::format("{} {}", month, dayOfMonth(time)) : fmt::format("{:02}:00", time % 24);
}

} // namespace

std::optional<DateAxis> DateAxis::of(const ModeInfo& mode, std::uint64_t size)
{
    constexpr std::uint64_t kSamples = 32;
    const auto start = timeOfLabel(mode.labelOf(0));
    for (const auto& [name, step] : kTimeSteps) {
        bool fits = start && size > 1;
        const std::uint32_t first = stepsUntil(start.value_or(0), step);
        for (std::uint64_t sample = 0; fits && sample <= kSamples; ++sample) {
            const std::uint64_t index = sample * (size - 1) / kSamples;
            fits = mode.labelOf(index) == labelOfStep(static_cast<std::uint32_t>(first + index), step);
        }
        if (fits) {
            return DateAxis(first, step, size);
        }
    }
    return std::nullopt;
}

std::pair<Hours, Hours> DateAxis::timesIn(Interval visible) const
{
    const auto startOf = [this](double index) {
        return startOfStep(
            m_first + static_cast<std::uint32_t>(std::clamp(index, 0.0, static_cast<double>(m_size - 1))), m_step);
    };
    return {startOf(std::ceil(visible.begin - 0.5)), startOf(std::floor(visible.end - 0.5))};
}

std::vector<DateTick> DateAxis::ticks(Interval visible, double spacing) const
{
    const TickUnit unit = tickUnitFor(m_step, spacing);
    const auto [first, last] = timesIn(visible);
    std::vector<DateTick> ticks;
    for (std::uint32_t count = stepsUntil(first, unit.step) / unit.count * unit.count;
         count <= stepsUntil(last, unit.step); count += unit.count) {
        if (const Hours time = startOfStep(count, unit.step); time >= first) {
            ticks.push_back({stepsUntil(time, m_step) - m_first, textOfTick(time, unit)});
        }
    }
    if (ticks.empty()) {
        ticks.push_back({stepsUntil(first, m_step) - m_first, textOfTick(first, {unit.step, 1})});
    }
    return ticks;
}

std::string DateAxis::context(Interval visible, double spacing) const
{
    const auto [first, last] = timesIn(visible);
    if (tickUnitFor(m_step, spacing).step == TimeStep::Month) {
        return {};
    }
    if (first / 24 == last / 24) {
        return labelOfStep(first / 24, TimeStep::Day);
    }
    return yearOf(first) == yearOf(last) ? fmt::to_string(yearOf(first))
                                         : fmt::format("{} to {}", yearOf(first), yearOf(last));
}

} // namespace tenscope::ui
