#include "core/render/color/Palette.h"

#include "core/render/color/ColorScale.h"

#include <opencv2/imgproc.hpp>

#include <numeric>
#include <ranges>

namespace tenscope {
namespace {

double channelOf(Color color, unsigned shift)
{
    return (color >> shift) & 0xffU;
}

Color colorAmong(std::span<const Color> stops, double share)
{
    const double place = share * static_cast<double>(stops.size() - 1);
    const std::size_t before = std::min(static_cast<std::size_t>(place), stops.size() - 2);
    return blend(stops[before], stops[before + 1], place - static_cast<double>(before));
}

Palette buildColors(const ColorMap& map)
{
    Palette result{};
    if (!map.source) {
        for (std::size_t step = 0; step < result.size(); ++step) {
            result[step] = colorAmong(map.stops, static_cast<double>(step) / 255);
        }
        return result;
    }
    cv::Mat_<std::uint8_t> ramp(1, 256);
    std::iota(ramp.begin(), ramp.end(), 0);
    cv::Mat_<cv::Vec3b> colors;
    cv::applyColorMap(ramp, colors, *map.source);
    std::ranges::transform(std::span(colors[0], result.size()), result.begin(), [](const cv::Vec3b& bgr) {
        return 0xff000000 | (Color{bgr[2]} << 16U) | (Color{bgr[1]} << 8U) | bgr[0];
    });
    return result;
}

template <class ColorAt>
void fillRamp(Palette& palette, std::uint8_t first, const ColorAt& colorAt)
{
    for (int step = 0; step < shade::kRampLength; ++step) {
        palette[first + step] = colorAt(step / double{shade::kRampLength - 1});
    }
}

double luminance(Color color)
{
    const auto linear = [&](unsigned shift) {
        const double value = channelOf(color, shift) / 255;
        return value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
    };
    return (0.2126 * linear(16)) + (0.7152 * linear(8)) + (0.0722 * linear(0));
}

/// The default for signed numbers: a red arm and a blue one. It has no pale middle, on which a matrix of mostly small
/// values would disappear.
void fillSignedArms(Palette& palette, Background background, PaletteUse use)
{
    using Stops = std::array<Color, 3>;
    std::array arms{Stops{0x5c3c44, 0xdd5a3c, 0xffd98f}, Stops{0x333f5e, 0x3585d1, 0xa5ecf7}};
    if (!use.isFilled) {
        arms = background == Background::Light
                   ? std::array{Stops{0xe8684c, 0xb32a24, 0x67000d}, Stops{0x4a98c9, 0x2562a0, 0x08306b}}
                   : std::array{Stops{0xd9503f, 0xf09070, 0xffd3b0}, Stops{0x3a7cc4, 0x78b2e4, 0xb8e6ff}};
    }
    fillRamp(palette, shade::kPositive, [&](double share) { return colorAmong(arms[use.isReversed ? 1 : 0], share); });
    fillRamp(palette, shade::kNegative, [&](double share) { return colorAmong(arms[use.isReversed ? 0 : 1], share); });
}

/// The places in a map's colors of the least number and of the greatest, if the map is cut to keep its contrast. The
/// greatest is the farthest from the background.
std::pair<double, double> visiblePartOf(const Palette& colors, Background background)
{
    const Color paper = backgroundColor(background);
    const int far = contrast(colors.front(), paper) > contrast(colors.back(), paper) ? 0 : 255;
    const auto steps = std::views::iota(0, 256);
    const int length = *std::ranges::partition_point(
        steps, [&](int step) { return contrast(colors[std::abs(far - step)], paper) >= 3.1; });
    return {std::abs(far - (length - 1)), far};
}

void fillFromMap(Palette& palette, const ColorMap& map, Background background, PaletteUse use, bool keepsDirection)
{
    const Palette& colors = colorsOf(map);
    const bool isWhole = use.isFilled || map.isAlwaysWhole;
    auto [low, high] = isWhole ? std::pair(0.0, 255.0) : visiblePartOf(colors, background);
    if ((keepsDirection && low > high) != use.isReversed) {
        std::swap(low, high);
    }
    const auto colorAt = [&colors, from = low, to = high](double share) {
        return colors[static_cast<std::size_t>(std::lround(std::lerp(from, to, share)))];
    };
    // Between the signs lies a gap, unless the map marks its own middle.
    const double gap = map.isAlwaysWhole ? 0.004 : 0.1;
    const double positiveStart = use.signs == PaletteUse::Signs::Positive ? 0 : 0.5 + gap;
    const double negativeStart = use.signs == PaletteUse::Signs::Negative && use.isFilled ? 1 : 0.5 - gap;
    fillRamp(palette, shade::kPositive, [&](double share) { return colorAt(std::lerp(positiveStart, 1.0, share)); });
    fillRamp(palette, shade::kNegative, [&](double share) { return colorAt(std::lerp(negativeStart, 0.0, share)); });
}

/// The first of the candidates that is far enough from all the colors that are taken; or else the farthest.
Color colorApartFrom(std::span<const Color> taken, std::initializer_list<Color> candidates, double enough)
{
    return std::ranges::max(candidates, {}, [&](Color candidate) {
        double nearest = enough;
        for (const Color color : taken) {
            nearest = std::min(nearest, distanceBetween(candidate, color));
        }
        return nearest;
    });
}

} // namespace

std::span<const ColorMap> colorMaps()
{
    static const auto kColorMaps = std::to_array<ColorMap>({
        {"auto", "Viridis; blue for the density of a sparse picture, and red and blue for signed values",
         cv::COLORMAP_VIRIDIS},
        {"viridis", "From purple through green to yellow", cv::COLORMAP_VIRIDIS},
        {"inferno", "From black through red to yellow", cv::COLORMAP_INFERNO},
        {"magma", "From black through pink to cream", cv::COLORMAP_MAGMA},
        {"plasma", "From blue through pink to yellow", cv::COLORMAP_PLASMA},
        {"cividis",
         "From blue to yellow; it looks the same to color-blind readers",
         cv::COLORMAP_CIVIDIS,
         {},
         false,
         2},
        {"gray", "From black to white", {}, {0x000000, 0xffffff}},
        {"blues", "From pale blue to navy", {}, {0xeef6ff, 0xa3cdee, 0x4a97d6, 0x1f55a8, 0x0a1550}, false, 2},
        {"reds", "From pale red to maroon", {}, {0xfff2ec, 0xf9b195, 0xec6142, 0xb31d24, 0x56040f}, false, 2},
        {"turbo", "A rainbow from blue to red", cv::COLORMAP_TURBO, {}, true, 2},
        {"coolwarm",
         "Diverging: from blue through gray to red",
         {},
         {0x3b4cc0, 0x8db0fe, 0xdddddd, 0xf4987a, 0xb40426},
         true,
         2},
        {"rdbu",
         "Diverging: from red through white to blue",
         {},
         {0x6a0220, 0xc94741, 0xf7b799, 0xf7f7f7, 0xa7d0e4, 0x3783bb, 0x063062},
         true,
         2},
        {"puor",
         "Diverging: from orange through white to purple",
         {},
         {0x7f3c08, 0xd17309, 0xfdc57f, 0xf7f7f7, 0xbfbbda, 0x70589f, 0x2e024c},
         true,
         2},
        {"bwr", "Diverging: from pure blue through white to pure red", {}, {0x0000ff, 0xffffff, 0xff0000}, true, 2},
    });
    return kColorMaps;
}

// OpenCV builds a map anew for each call, which a frame has no time for.
const Palette& colorsOf(const ColorMap& map)
{
    static const std::vector<Palette> kKept = [] {
        std::vector<Palette> all(colorMaps().size());
        std::ranges::transform(colorMaps(), all.begin(), buildColors);
        return all;
    }();
    return kKept[&map - colorMaps().data()];
}

Palette makePalette(std::string_view colorMap, Background background, PaletteUse use)
{
    const bool isAuto = findRow(colorMaps(), colorMap, "color map").name == "auto";
    const bool isInk = isAuto && use.isAmount && !use.isFilled;
    const ColorMap& map = findRow(colorMaps(), isInk ? "blues" : colorMap, "color map");
    const Color paper = backgroundColor(background);
    Palette palette{};
    palette.fill(paper);
    if (isAuto &&
        (use.signs == PaletteUse::Signs::Both || (use.signs == PaletteUse::Signs::Negative && !use.isFilled))) {
        fillSignedArms(palette, background, use);
    } else if (isAuto && use.isUniform) {
        fillRamp(palette, shade::kPositive,
                 [&](double) { return background == Background::Light ? 0xff24559f : 0xff8fbcf0; });
    } else {
        // Purple stays the low end, so that a run of slices does not flip its colors where they become filled.
        fillFromMap(palette, map, background, use, isAuto && !isInk);
    }

    constexpr Color kWhite = 0xffffffff;
    constexpr Color kBlue = 0xff3a86d4;
    const Color gray = background == Background::Light || use.isFilled ? 0xff909090 : 0xff6c7077;
    std::vector<Color> taken(palette.begin() + shade::kNegative, palette.end());
    if (use.isFilled || map.isAlwaysWhole) {
        palette[shade::kAbsent] = taken.emplace_back(
            colorApartFrom(taken, {use.isFilled ? kWhite : paper, 0xff909090, 0xff000000, kBlue}, 60));
    }
    palette[shade::kZero] = taken.emplace_back(colorApartFrom(taken, {gray, kBlue, 0xffc2681a, 0xff303030}, 45));
    palette[shade::kNonFinite] = colorApartFrom(taken, {0xffff2e88, 0xff00a33c}, 110);
    return palette;
}

double distanceBetween(Color a, Color b)
{
    double squares = 0;
    for (const unsigned shift : {0U, 8U, 16U}) {
        squares += (channelOf(a, shift) - channelOf(b, shift)) * (channelOf(a, shift) - channelOf(b, shift));
    }
    return std::sqrt(squares);
}

Color blend(Color from, Color to, double share)
{
    Color result = 0xff000000;
    for (const unsigned shift : {0U, 8U, 16U}) {
        result |= static_cast<Color>(std::lround(std::lerp(channelOf(from, shift), channelOf(to, shift), share)))
                  << shift;
    }
    return result;
}

Palette kindsPalette(Background background)
{
    const bool light = background == Background::Light;
    Palette palette{};
    palette.fill(backgroundColor(background));
    palette[shade::kZero] = light ? 0xffcdd1d8 : 0xff424752;
    std::ranges::copy(light ? std::array<Color, 5>{0xff1873d3, 0xffd97c00, 0xff111111, 0xff8f1f4f, 0xff7db9a5}
                            : std::array<Color, 5>{0xff3f9bff, 0xffffb01f, 0xffffffff, 0xffc4506f, 0xff37829b},
                      palette.begin() + shade::kFirstKind);
    return palette;
}

Palette fillPalette(Background background)
{
    const bool light = background == Background::Light;
    Palette palette{};
    palette.fill(backgroundColor(background));
    palette[shade::kFirstKind + shade::kSeveralKinds] = light ? 0xff7d4a21 : 0xffe9c78f;
    palette[shade::kFirstKind] = light ? 0xff1873d3 : 0xff3f9bff;
    palette[shade::kFirstKind + 1] = light ? 0xffdb8412 : 0xffa8620a;
    return palette;
}

double contrast(Color a, Color b)
{
    const double ratio = (luminance(a) + 0.05) / (luminance(b) + 0.05);
    return std::max(ratio, 1 / ratio);
}

} // namespace tenscope
