#include "core/render/color/ColorScale.h"

#include "core/render/bins/KeyCensus.h"

#include <algorithm>

namespace tenscope {
namespace {

/// The part of a range that lies on one side of zero. A sign that the range leaves out gets the other's mirror image.
ColorScale::Arm armWithin(ValueRange range, bool positive)
{
    if (positive ? range.high <= 0 : range.low < 0) {
        range = {-range.high, -range.low};
    }
    return {std::max(range.low, 0.0), range.high};
}

/// Whether a range that the user gave reaches the numbers of that sign.
bool asksForArm(const auto* range, bool isPositive, Show show)
{
    return range != nullptr && (isPositive ? range->high > 0 : range->low < 0 && show == Show::Value);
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

double ColorScale::magnitudeAt(double share, const Arm& arm) const
{
    return logarithmic ? std::exp(std::lerp(std::log(arm.low), std::log(arm.high), share))
                       : std::lerp(arm.low, arm.high, share);
}

std::uint8_t ColorScale::shadeOf(double number) const
{
    if (std::isnan(number)) {
        return shade::kNonFinite;
    }
    if (showsKinds && number != 0) {
        // Rounding shows only where nothing else differs.
        const unsigned kinds = static_cast<unsigned>(number) & ~differs::kRounding;
        const int real = std::has_single_bit(kinds) ? std::countr_zero(kinds) : shade::kSeveralKinds;
        return static_cast<std::uint8_t>(shade::kFirstKind + (kinds == 0 ? shade::kRoundingKind : real));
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
    const KeyCensus census(grids);
    const KeyTally& tally = census.tally();
    const Quantity& quantity = grids.front().quantity();
    const Show show = quantity.show;
    const auto& [positive, negative] = tally.signs;
    ColorScale scale{.hasZero = tally.hasZero, .hasNonFinite = tally.hasNonFinite, .showsKinds = quantity.showsKinds()};
    scale.nonzeroBins = tally.count;
    for (const BinGrid& grid : grids) {
        scale.allBins += grid.digest().keys.size();
        scale.hasAbsent =
            scale.hasAbsent || std::ranges::find(grid.digest().keys, bin_key::kAbsent) != grid.digest().keys.end();
    }
    if (tally.count == 0 || scale.showsKinds) {
        return scale;
    }
    const double high = bin_key::magnitudeOf(census.percentile(0.995));
    const double least = bin_key::magnitudeOf(std::min(positive.least, negative.least));
    const ValueRange* range = show != Show::Pattern && options.range ? &*options.range : nullptr;
    scale.logarithmic = options.scale == Scale::Auto
                            ? range == nullptr && high > kSpreadForLog * least &&
                                  2 * census.countBelow(bin_key::of(high / kSpreadForLog)) >= tally.count
                            : options.scale == Scale::Log;

    // Density starts at 0 even then, or the noise in uniform data would be spread over all the colors.
    const bool startsAtLeast =
        scale.isFilled() && show == Show::Value && positive.exists() != negative.exists() && least < high;
    const auto armFor = [&](const KeyTally::Spread& spread, bool isPositive) -> std::optional<ColorScale::Arm> {
        if (!spread.exists() && !asksForArm(range, isPositive, show)) {
            return std::nullopt;
        }
        ColorScale::Arm arm =
            range != nullptr ? armWithin(*range, isPositive) : ColorScale::Arm{startsAtLeast ? least : 0, high};
        if (scale.logarithmic && arm.low == 0) {
            arm.low = least < arm.high ? least : arm.high / 10;
        }
        arm.clampedLow = arm.low > 0 && spread.least < bin_key::of(arm.low);
        arm.clampedHigh = spread.greatest > (bin_key::of(arm.high) & ~bin_key::kSign);
        return arm;
    };
    scale.positive = armFor(positive, true);
    scale.negative = armFor(negative, false);
    if (range == nullptr && positive.exists() != negative.exists() &&
        least == bin_key::magnitudeOf(std::max(positive.greatest, negative.greatest))) {
        scale.onlyNumber = positive.exists() ? least : -least;
    }
    return scale;
}

} // namespace tenscope
