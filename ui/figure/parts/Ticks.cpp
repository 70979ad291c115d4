#include "ui/figure/parts/Ticks.h"

#include <algorithm>
#include <cmath>

namespace tenscope::ui {
namespace {

std::vector<double> linearCandidates(const ColorScale::Arm& arm, double spacing)
{
    const double step = roundStep((arm.high - arm.low) * std::max(spacing, 0.125));
    std::vector<double> numbers;
    for (int i = 0; i <= 8 && step > 0; ++i) {
        numbers.push_back((std::ceil(arm.low / step) + i) * step);
    }
    return numbers;
}

std::vector<double> logCandidates(const ColorScale::Arm& arm, double spacing)
{
    const double first = std::floor(std::log10(arm.low));
    const double decades = std::log10(arm.high) - std::log10(arm.low);
    const auto stride =
        static_cast<int>(std::max(1.0, roundStep(std::max(decades * std::max(1.5 * spacing, 0.1), 0.1))));
    std::vector<double> numbers;
    for (const double factor : decades > 3 ? std::vector{1.0} : std::vector{1.0, 5.0, 2.0}) {
        for (int exponent = static_cast<int>(first); exponent <= first + decades + 1; ++exponent) {
            if (exponent % stride == 0) {
                numbers.push_back(factor * std::pow(10.0, exponent));
            }
        }
    }
    return numbers;
}

} // namespace

std::vector<std::uint64_t> indexTicks(Interval visible, double spacing)
{
    const auto first = static_cast<std::uint64_t>(std::max(std::ceil(visible.begin - 0.5), 0.0));
    const auto step = static_cast<std::uint64_t>(std::llround(roundStep(std::max(spacing, 1.0))));
    std::vector<std::uint64_t> ticks;
    for (std::uint64_t number = (toUser(first) + step - 1) / step * step;
         static_cast<double>(fromUser(number)) + 0.5 <= visible.end; number += step) {
        ticks.push_back(fromUser(number));
    }
    // Where the axis starts is worth a label of its own.
    if (ticks.empty() || (first == 0 && static_cast<double>(ticks.front()) >= std::max(0.75 * spacing, 1.0))) {
        ticks.insert(ticks.begin(), first);
    }
    return ticks;
}

std::vector<double> valueTicks(ValueRange range, double spacing)
{
    const double step = roundStep(((range.high / 2) - (range.low / 2)) * 2 * std::clamp(spacing, 0.02, 0.5));
    std::vector<double> ticks;
    for (double i = std::ceil(range.low / step); std::isnormal(step) && i * step <= range.high; ++i) {
        ticks.push_back((i * step) + 0.0);
    }
    return ticks;
}

std::vector<double> armTicks(const ColorScale& scale, const ColorScale::Arm& arm, double spacing, bool wholeNumbers)
{
    if (arm.low >= arm.high) {
        return {arm.high};
    }
    std::vector<double> ticks;
    const auto offer = [&](double number) {
        const auto isFar = [&](double tick) {
            return std::abs(scale.shareOf(tick, arm) - scale.shareOf(number, arm)) >= spacing;
        };
        // The ends have six digits, and may just miss a round number.
        const double allowance = std::min(number * 1e-5, (arm.high - arm.low) / 100);
        if (number + allowance >= arm.low && number - allowance <= arm.high && std::ranges::all_of(ticks, isFar) &&
            (!wholeNumbers || std::trunc(number) == number)) {
            ticks.push_back(number);
        }
    };
    std::ranges::for_each(scale.logarithmic ? logCandidates(arm, spacing) : linearCandidates(arm, spacing), offer);
    if (ticks.size() < 2) {
        offer(arm.high);
        offer(arm.low);
    }
    return ticks;
}

double roundStep(double least)
{
    const double decade = std::pow(10.0, std::floor(std::log10(least)));
    for (const double factor : {1.0, 2.0, 5.0}) {
        if (factor * decade >= least) {
            return factor * decade;
        }
    }
    return 10 * decade;
}

std::vector<std::uint64_t> steppedTicks(Interval visible, std::uint64_t step, std::uint64_t first)
{
    const auto start = std::max(static_cast<std::uint64_t>(std::max(std::ceil(visible.begin - 0.5), 0.0)), first);
    std::vector<std::uint64_t> ticks;
    for (std::uint64_t index = first + ((start - first + step - 1) / step * step);
         static_cast<double>(index) + 0.5 <= visible.end; index += step) {
        ticks.push_back(index);
    }
    return ticks;
}

} // namespace tenscope::ui
