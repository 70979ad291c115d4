#include "core/render/ColorScale.h"

#include <algorithm>

namespace tenscope {
namespace {

/// The magnitudes of one sign.
struct Spread {
    double least = std::numeric_limits<double>::infinity();
    double greatest = 0;

    bool exists() const { return greatest > 0; }

    void include(double magnitude)
    {
        least = std::min(least, magnitude);
        greatest = std::max(greatest, magnitude);
    }
};

struct Census {
    Spread positive;
    Spread negative;
    std::vector<double> magnitudes;
    bool hasZero = false;
    bool hasNonFinite = false;
};

void addToCensus(const BinGrid& grid, Census& census)
{
    for (std::size_t row = 0; row < grid.rows().count(); ++row) {
        for (std::size_t column = 0; column < grid.columns().count(); ++column) {
            if (grid.count(row, column) == 0) {
                continue;
            }
            const double number = grid.shownNumber(row, column);
            census.hasZero |= number == 0;
            census.hasNonFinite |= std::isnan(number);
            if (number != 0 && !std::isnan(number)) {
                // A sum of finite values can overflow.
                census.magnitudes.push_back(std::min(std::abs(number), std::numeric_limits<double>::max()));
                (number > 0 ? census.positive : census.negative).include(census.magnitudes.back());
            }
        }
    }
}

/// The nearest rank: the least of the numbers that at least that share of them do not exceed.
std::vector<double>::iterator placePercentile(std::vector<double>& numbers, std::vector<double>::iterator end,
                                              double share)
{
    const auto nth =
        numbers.begin() + static_cast<std::ptrdiff_t>(std::ceil(share * static_cast<double>(numbers.size()))) - 1;
    std::nth_element(numbers.begin(), nth, end);
    return nth;
}

/// The part of a range that lies on one side of zero. A sign that the range leaves out gets the other's mirror image.
ColorScale::Arm armWithin(ValueRange range, bool positive)
{
    if (positive ? range.high <= 0 : range.low < 0) {
        range = {-range.high, -range.low};
    }
    return {std::max(range.low, 0.0), range.high};
}

} // namespace

double ColorScale::shareOf(double magnitude, const Arm& arm) const
{
    if (magnitude >= arm.high) {
        return 1;
    }
    if (magnitude <= arm.low) {
        return 0;
    }
    if (logarithmic) {
        const double span = std::log(arm.high) - std::log(arm.low);
        return span > 0 ? (std::log(magnitude) - std::log(arm.low)) / span : 1;
    }
    return (magnitude - arm.low) / (arm.high - arm.low);
}

std::uint8_t ColorScale::shadeOf(double number) const
{
    if (std::isnan(number)) {
        return shade::kNonFinite;
    }
    const std::optional<Arm>& arm = number > 0 ? positive : negative;
    if (number == 0 || !arm) {
        return shade::kZero;
    }
    const int step =
        std::min(static_cast<int>(shareOf(std::abs(number), *arm) * shade::kRampLength), shade::kRampLength - 1);
    return static_cast<std::uint8_t>((number > 0 ? shade::kPositive : shade::kNegative) + step);
}

ColorScale chooseScale(std::span<const BinGrid> grids, const ColorOptions& options)
{
    Census census;
    for (const BinGrid& grid : grids) {
        addToCensus(grid, census);
    }
    auto& [positive, negative, magnitudes, hasZero, hasNonFinite] = census;
    const Show show = grids.front().quantity().show;
    ColorScale scale{.hasZero = hasZero, .hasNonFinite = hasNonFinite};
    if (magnitudes.empty()) {
        return scale;
    }

    const auto top = placePercentile(magnitudes, magnitudes.end(), 0.995);
    const double high = *top;
    const double median = *placePercentile(magnitudes, top + 1, 0.5);
    const double least = std::min(positive.least, negative.least);
    const auto range = show == Show::Pattern ? std::nullopt : options.range;
    scale.logarithmic = options.scale == Scale::Auto ? !range && high > 4 * median : options.scale == Scale::Log;

    const auto armFor = [&](const Spread& spread, bool isPositive) -> std::optional<ColorScale::Arm> {
        if (!spread.exists() && !(range && (isPositive ? range->high > 0 : range->low < 0 && show == Show::Value))) {
            return std::nullopt;
        }
        ColorScale::Arm arm = range ? armWithin(*range, isPositive) : ColorScale::Arm{0, high};
        if (scale.logarithmic && arm.low == 0) {
            arm.low = least < arm.high ? least : arm.high / 10;
        }
        arm.clampedLow = spread.least < arm.low;
        arm.clampedHigh = spread.greatest > arm.high;
        return arm;
    };
    scale.positive = armFor(positive, true);
    scale.negative = armFor(negative, false);
    if (!range && positive.exists() != negative.exists() && least == std::max(positive.greatest, negative.greatest)) {
        scale.onlyNumber = positive.exists() ? least : -least;
    }
    return scale;
}

} // namespace tenscope
