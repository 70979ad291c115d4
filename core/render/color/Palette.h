#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace tenscope {

enum class Background : std::uint8_t { Light, Dark };

/// 0xAARRGGBB
using Color = std::uint32_t;

/// The color of each shade.
using Palette = std::array<Color, 256>;

constexpr Color backgroundColor(Background background)
{
    return background == Background::Light ? 0xffffffff : 0xff16181d;
}

/// A row of the table of color maps.
struct ColorMap {
    std::string_view name;
    std::string_view help;
    /// One of cv::ColormapTypes; or else evenly spaced colors, between which it blends.
    std::optional<int> source;
    std::vector<Color> stops = {};
    /// It has no dark end and light end, so it is never cut for the sake of contrast.
    bool isAlwaysWhole = false;
    /// The first version of the recipe format that knows it.
    int since = 1;
};

/// The first is "auto".
std::span<const ColorMap> colorMaps();

/// What a palette is for.
struct PaletteUse {
    enum class Signs : std::uint8_t { Positive, Negative, Both };

    Signs signs = Signs::Positive;
    /// Most bins are filled. The whole map is then used, and absent cells take a color that is far from all of it.
    /// Otherwise the map is cut to the colors that have a contrast of 3:1 with the background.
    bool isFilled = false;
    /// The numbers tell how much is stored, and not what. By default, more is then drawn with more ink.
    bool isAmount = false;
    bool isReversed = false;
    /// All the numbers are the same. By default they get one calm color, and not the end of a map.
    bool isUniform = false;
};

Palette makePalette(std::string_view colorMap, Background background, PaletteUse use);

/// The colors of a whole map, from low to high.
const Palette& colorsOf(const ColorMap& map);

/// The distance between two colors in RGB, from 0 to 442.
double distanceBetween(Color a, Color b);

Color blend(Color from, Color to, double share);

/// For a comparison's kinds. They differ in lightness as well as in hue, so color-blind readers can tell them apart.
/// Equal entries and rounding are only the context, and have less contrast.
Palette kindsPalette(Background background);

/// For a Cholesky factor. Its kinds are the original entries, the fill, and both in one bin.
Palette fillPalette(Background background);

/// The contrast ratio as WCAG defines it, from 1 to 21.
double contrast(Color a, Color b);

} // namespace tenscope
