#include "core/render/TerminalFigure.h"

#include "core/render/Readout.h"
#include "core/tensor/Numbering.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace tenscope {
namespace {

constexpr int kTerminalMargin = 14;
constexpr std::string_view kPlainColors = "\033[0m";

/// `layer` is 38 for the letter, and 48 for its background.
std::string colorCode(Color color, int layer, TerminalColors colors)
{
    const std::array channels{(color >> 16U) & 0xffU, (color >> 8U) & 0xffU, color & 0xffU};
    if (colors == TerminalColors::Direct) {
        return fmt::format("\033[{};2;{}m", layer, fmt::join(channels, ";"));
    }
    // The levels of the 6 x 6 x 6 cube are 0, 95, 135 and so on.
    const auto level = [](unsigned channel) { return channel < 48 ? 0 : (std::max(channel, 75U) - 35) / 40; };
    return fmt::format("\033[{};5;{}m", layer,
                       16 + (36 * level(channels[0])) + (6 * level(channels[1])) + level(channels[2]));
}

std::string terminalLine(const Frame& frame, int y, TerminalColors colors)
{
    std::string text;
    std::string code;
    for (int x = 0; x < frame.shades.cols; ++x) {
        const auto upper = frame.shades.at<std::uint8_t>(y, x);
        const auto lower = y + 1 < frame.shades.rows ? frame.shades.at<std::uint8_t>(y + 1, x) : shade::kAbsent;
        if (colors == TerminalColors::None) {
            text +=
                std::array{" ", "▀", "▄", "█"}[(upper != shade::kAbsent ? 1 : 0) + (lower != shade::kAbsent ? 2 : 0)];
            continue;
        }
        const std::string wanted =
            colorCode(frame.palette[upper], 38, colors) + colorCode(frame.palette[lower], 48, colors);
        text.append(std::exchange(code, wanted) == wanted ? "" : wanted).append("▀");
    }
    return text.append(code.empty() ? "" : kPlainColors);
}

std::string terminalKey(const Frame& frame, TerminalColors colors)
{
    const ColorScale& scale = frame.scale;
    const Quantity& quantity = frame.grid.quantity();
    const auto swatch = [&](int shade) {
        return colorCode(frame.palette[shade], 38, colors).append("█").append(kPlainColors);
    };
    std::vector<std::string> parts;
    for (const auto& [arm, sign] : {std::pair{scale.negative, -1}, {scale.positive, 1}}) {
        if (arm && scale.onlyNumber) {
            parts.push_back(swatch(scale.shadeOf(*scale.onlyNumber)) + " " + quantity.format(*scale.onlyNumber, 3));
        } else if (arm) {
            std::string ramp;
            for (int step = 0; step < shade::kRampLength; step += 15) {
                ramp += swatch((sign > 0 ? shade::kPositive : shade::kNegative) + step);
            }
            parts.push_back(fmt::format("{} {} {}{}", quantity.formatOnScale((sign * arm->low) + 0.0, arm->low, 3),
                                        ramp, quantity.formatOnScale(sign * arm->high, arm->low, 3),
                                        arm->clampedHigh ? " and beyond" : ""));
        }
    }
    for (int kind = 0; kind < std::ssize(kindNamesOf(quantity)); ++kind) {
        if (const std::string_view name = kindNamesOf(quantity)[kind]; !name.empty()) {
            parts.push_back(fmt::format("{} {}", swatch(shade::kFirstKind + kind), name));
        }
    }
    for (const auto& [present, shade, name] :
         {std::tuple{scale.hasZero, shade::kZero, quantity.compares ? "equal" : "0"},
          {scale.hasNonFinite, shade::kNonFinite, "NaN, inf"}}) {
        if (present) {
            parts.push_back(swatch(shade) + " " + name);
        }
    }
    return fmt::format("{}{}: {}\n", scale.showsKinds ? "cells" : quantity.label(),
                       scale.logarithmic ? ", log scale" : "", fmt::join(parts, "  "));
}

} // namespace

PixelSize terminalPixels(PixelSize characters)
{
    return {std::max(characters.width - kTerminalMargin - 2, 8), 2 * std::max(characters.height - 7, 4)};
}

std::string terminalFigure(const Frame& frame, std::string_view title, TerminalColors colors)
{
    const Plane& plane = frame.grid.plane();
    const IndexRange rows = frame.grid.rows().covered();
    const IndexRange columns = frame.grid.columns().covered();
    const auto nameOfMode = [&](std::size_t mode) {
        return mode < plane.shape.order() ? printable(frame.tensor->modeName(mode)) : "";
    };
    const std::string details = printable(describeFrame(frame));
    std::string text = fmt::format("{}\n{}{}", printable(title), details, details.empty() ? "" : "\n");
    const int lines = (frame.shades.rows + 1) / 2;
    for (int line = 0; line < lines; ++line) {
        const bool isEnd = line == 0 || line + 1 == lines;
        const std::string label = isEnd ? formatCount(toUser(line == 0 ? rows.begin : rows.end - 1))
                                        : (line == lines / 2 ? nameOfMode(plane.rowMode) : "");
        text += fmt::format("{:>{}.{}} │{}│\n", label, kTerminalMargin - 1, kTerminalMargin - 1,
                            terminalLine(frame, 2 * line, colors));
    }
    const std::string first = formatCount(toUser(columns.begin));
    const std::string last = formatCount(toUser(columns.end - 1));
    text += fmt::format("{:{}}{}{:^{}}{}\n", "", kTerminalMargin + 1, first, " " + nameOfMode(plane.columnMode) + " ",
                        std::max(frame.shades.cols - static_cast<int>(first.size() + last.size()), 1), last);
    return text + (frame.isEmpty() ? "no entries in view\n"
                                   : (colors == TerminalColors::None ? "" : terminalKey(frame, colors)));
}

} // namespace tenscope
