#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

namespace tenscope {

enum class Background : std::uint8_t { Light, Dark };

/// 0xAARRGGBB
using Color = std::uint32_t;

/// The color of each shade. All but that of absent cells have a contrast of at least 3:1 with it.
using Palette = std::array<Color, 256>;

constexpr Color backgroundColor(Background background)
{
    return background == Background::Light ? 0xffffffff : 0xff16181d;
}

/// A row of the table of color maps.
struct ColorMap {
    std::string_view name;
    /// One of cv::ColormapTypes, or -1 for plain gray.
    int source;
    /// The map is cut to keep its contrast: on white it runs from here down to 0, and on dark from there up to 1.
    double lightStart;
    double darkStart;
};

/// The first is "auto": inferno on white and viridis on dark, or a red and a blue arm for signed numbers.
std::span<const ColorMap> colorMaps();

/// For signed numbers, a named map is cut in two, with a gap between the signs.
Palette makePalette(std::string_view colorMap, Background background, bool isSigned);

/// For a comparison's kinds. They differ in lightness as well as in hue, so color-blind readers can tell them apart.
/// Equal entries are only the context, and have less contrast.
Palette kindsPalette(Background background);

/// The contrast ratio as WCAG defines it, from 1 to 21.
double contrast(Color a, Color b);

} // namespace tenscope
