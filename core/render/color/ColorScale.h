#pragma once

#include "core/render/bins/BinGrid.h"

namespace tenscope {

/// A picture's pixels are places in a palette of 256 colors: three marks, then a ramp for each sign.
namespace shade {
inline constexpr std::uint8_t kAbsent = 0;
inline constexpr std::uint8_t kZero = 1;
inline constexpr std::uint8_t kNonFinite = 2;
/// No pixel has this shade. Its color is the background, from which that of absent cells may differ.
inline constexpr std::uint8_t kPaper = 3;
inline constexpr int kRampLength = 126;
/// Each ramp runs from the smallest magnitude to the largest.
inline constexpr std::uint8_t kNegative = 4;
inline constexpr std::uint8_t kPositive = kNegative + kRampLength;
/// A comparison uses these shades in place of the ramps, one for each kind of difference.
inline constexpr std::uint8_t kFirstKind = kNegative;
inline constexpr auto kKindNames =
    std::to_array<std::string_view>({"only in A", "only in B", "changed", "several", "rounding"});
inline constexpr auto kFillNames = std::to_array<std::string_view>({"A + Aᵀ", "fill", "", "both"});
inline constexpr int kSeveralKinds = 3;
inline constexpr int kRoundingKind = 4;
} // namespace shade

/// The names of the kinds that a quantity tells apart, from shade::kFirstKind on; none if it shows numbers. A kind that
/// cannot occur has an empty name.
inline std::span<const std::string_view> kindNamesOf(const Quantity& quantity)
{
    using Names = std::span<const std::string_view>;
    return quantity.showsFill ? Names(shade::kFillNames) : (quantity.showsKinds() ? Names(shade::kKindNames) : Names());
}

/// How the numbers of a grid become shades. Each sign has an arm of its own, so that no number takes the color of
/// the other sign, or of zero.
struct ColorScale {
    /// The range of the numbers of one sign, as magnitudes.
    struct Arm {
        double low = 0;
        double high = 1;
        /// Some numbers lie beyond an end, and take its color.
        bool clampedLow = false;
        bool clampedHigh = false;
    };

    bool logarithmic = false;
    std::optional<Arm> positive = {};
    std::optional<Arm> negative = {};
    bool hasZero = false;
    bool hasNonFinite = false;
    /// Set if all the numbers that the arms cover are this one, and no range was asked for.
    std::optional<double> onlyNumber = {};
    /// The numbers are bits of `differs`, and there are no arms.
    bool showsKinds = false;
    /// The bins whose number is finite and not 0, and all the bins.
    std::uint64_t nonzeroBins = 0;
    std::uint64_t allBins = 0;
    bool hasAbsent = false;

    /// Whether most bins have a number. The limit lies above a half, so that a 2:4 pattern is clearly on one side.
    bool isFilled() const { return !showsKinds && !onlyNumber && nonzeroBins * 100 > allBins * 55; }

    /// The reverse of shareOf(). The share may lie beyond 0 and 1.
    double magnitudeAt(double share, const Arm& arm) const;

    /// How far along its arm a magnitude lies, from 0 to 1.
    double shareOf(double magnitude, const Arm& arm) const;

    std::uint8_t shadeOf(double number) const;
};

/// By default, a scale is logarithmic if its top is over this many times the median. For a normal distribution that
/// ratio is 4, and for an exponential one 8.
inline constexpr double kSpreadForLog = 12;

/// Unless the options say otherwise, the scale ends at the 99.5th percentile of the magnitudes, so that a few hot bins
/// do not wash out the rest. A linear one starts at 0, or at the least value in a filled picture of one sign. Its ends
/// have six digits.
ColorScale chooseScale(std::span<const BinGrid> grids, const ColorOptions& options);

} // namespace tenscope
