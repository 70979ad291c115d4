#pragma once

#include "core/render/bins/BinGrid.h"

namespace tenscope {

/// A picture's pixels are places in a palette of 256 colors: three marks, then a ramp for each sign.
namespace shade {
inline constexpr std::uint8_t kAbsent = 0;
inline constexpr std::uint8_t kZero = 1;
inline constexpr std::uint8_t kNonFinite = 2;
inline constexpr int kRampLength = 126;
/// Each ramp runs from the smallest magnitude to the largest.
inline constexpr std::uint8_t kNegative = 4;
inline constexpr std::uint8_t kPositive = kNegative + kRampLength;
/// A comparison uses these shades in place of the ramps, one for each kind of difference.
inline constexpr std::uint8_t kFirstKind = kNegative;
inline constexpr auto kKindNames = std::to_array<std::string_view>({"only in A", "only in B", "changed", "several"});
} // namespace shade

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
    /// Whose number is finite and not 0.
    std::uint64_t nonzeroBins = 0;

    /// How far along its arm a magnitude lies, from 0 to 1.
    double shareOf(double magnitude, const Arm& arm) const;

    std::uint8_t shadeOf(double number) const;
};

/// Unless the options say otherwise, the scale ends at the 99.5th percentile of the magnitudes, so that a few hot bins
/// do not wash out the rest. It is logarithmic if that is over 4 times their median, and else linear from 0. Its ends
/// have six digits.
ColorScale chooseScale(std::span<const BinGrid> grids, const ColorOptions& options);

} // namespace tenscope
