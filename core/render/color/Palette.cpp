#include "core/render/color/Palette.h"

#include "core/render/color/ColorScale.h"

#include <opencv2/imgproc.hpp>

#include <numeric>

namespace tenscope {
namespace {

constexpr int kGray = -1;

double channelOf(Color color, unsigned shift)
{
    return (color >> shift) & 0xffU;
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

Palette colorsOf(const ColorMap& map)
{
    cv::Mat_<std::uint8_t> ramp(1, 256);
    std::iota(ramp.begin(), ramp.end(), 0);
    cv::Mat_<cv::Vec3b> colors;
    if (map.source == kGray) {
        cv::cvtColor(ramp, colors, cv::COLOR_GRAY2BGR);
    } else {
        cv::applyColorMap(ramp, colors, map.source);
    }
    Palette result{};
    std::ranges::transform(std::span(colors[0], result.size()), result.begin(), [](const cv::Vec3b& bgr) {
        return 0xff000000 | (Color{bgr[2]} << 16U) | (Color{bgr[1]} << 8U) | bgr[0];
    });
    return result;
}

/// OpenCV builds a map anew for each call, which a frame has no time for.
const Palette& keptColorsOf(const ColorMap& map)
{
    static const std::vector<Palette> kKept = [] {
        std::vector<Palette> all(colorMaps().size());
        std::ranges::transform(colorMaps(), all.begin(), colorsOf);
        return all;
    }();
    return kKept[&map - colorMaps().data()];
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

} // namespace

std::span<const ColorMap> colorMaps()
{
    static constexpr auto kColorMaps = std::to_array<ColorMap>({
        {"auto", kGray, 0, 0},
        {"inferno", cv::COLORMAP_INFERNO, 0.67, 0.49},
        {"viridis", cv::COLORMAP_VIRIDIS, 0.59, 0.38},
        {"magma", cv::COLORMAP_MAGMA, 0.67, 0.49},
        {"plasma", cv::COLORMAP_PLASMA, 0.64, 0.40},
        {"gray", kGray, 0.57, 0.42},
    });
    return kColorMaps;
}

Palette makePalette(std::string_view colorMap, Background background, bool isSigned)
{
    const bool light = background == Background::Light;
    const bool automatic = findRow(colorMaps(), colorMap, "color map").name == "auto";
    const std::string_view usual = light ? "inferno" : "viridis";
    const ColorMap& map = findRow(colorMaps(), automatic ? usual : colorMap, "color map");

    Palette palette{};
    palette.fill(backgroundColor(background));
    if (automatic && isSigned) {
        // No pale middle: on a map that is white around zero, a matrix of mostly small values disappears.
        fillRamp(palette, shade::kPositive, [&](double share) {
            return light ? blend(0xf96245, 0x67000d, share) : blend(0xd9503f, 0xffd3b0, share);
        });
        fillRamp(palette, shade::kNegative, [&](double share) {
            return light ? blend(0x4a98c9, 0x08306b, share) : blend(0x3a7cc4, 0xb8e6ff, share);
        });
    } else {
        const Palette& colors = keptColorsOf(map);
        const auto colorAt = [&](double share) {
            const double place = light ? std::lerp(map.lightStart, 0.0, share) : std::lerp(map.darkStart, 1.0, share);
            return colors[static_cast<std::size_t>(std::lround(place * 255))];
        };
        fillRamp(palette, shade::kPositive,
                 [&](double share) { return colorAt(isSigned ? 0.6 + (0.4 * share) : share); });
        fillRamp(palette, shade::kNegative, [&](double share) { return colorAt(0.4 - (0.4 * share)); });
    }
    // The two marks take hues that the ramps do not have.
    const bool rampHasGreen = map.source == cv::COLORMAP_VIRIDIS && !(automatic && isSigned);
    const Color gray = light ? 0xff909090 : 0xff6c7077;
    palette[shade::kZero] = map.source == kGray ? 0xff3a86d4 : gray;
    palette[shade::kNonFinite] = rampHasGreen ? 0xffff2e88 : 0xff00a33c;
    return palette;
}

Palette kindsPalette(Background background)
{
    const bool light = background == Background::Light;
    Palette palette{};
    palette.fill(backgroundColor(background));
    palette[shade::kZero] = light ? 0xffcdd1d8 : 0xff424752;
    std::ranges::copy(light ? std::array<Color, 4>{0xff1873d3, 0xffd97c00, 0xff111111, 0xff8f1f4f}
                            : std::array<Color, 4>{0xff3f9bff, 0xffffb01f, 0xffffffff, 0xffc4506f},
                      palette.begin() + shade::kFirstKind);
    return palette;
}

double contrast(Color a, Color b)
{
    const double ratio = (luminance(a) + 0.05) / (luminance(b) + 0.05);
    return std::max(ratio, 1 / ratio);
}

} // namespace tenscope
