#include "core/recipe/FigureOptions.h"

#include "core/base/Parameter.h"
#include "core/render/Frame.h"

#include <fmt/format.h>

namespace tenscope {
namespace {

double numberWithin(std::string_view text, Parameter::Bounds bounds)
{
    return parseReal(Parameter{"it", "", Parameter::Type::Real, "", bounds}.checked(text)).value_or(0);
}

void sizeForPrint(FigureOptions& figure, std::string_view inches)
{
    figure.dpi = 0;
    figure.setSize(inches);
    figure.keepsSize = false;
    figure.heading = false;
    figure.paper = Paper::Light;
}

} // namespace

TickStep TickStep::parse(std::string_view text)
{
    const auto pieces = split(text, ",");
    const auto stepOf = [&](std::string_view piece) {
        const std::string word = lowercased(piece);
        const std::uint64_t step = word == "none" ? kNone : parseWhole(word).value_or(kAuto);
        if (pieces.size() > 2 || (step == kAuto && word != "auto") || (step != kNone && step > kMaxModeSize)) {
            throw UsageError(inQuotes(text) +
                             " is no distance between ticks; write auto, none or a number, or two like 1,6");
        }
        return step;
    };
    return {stepOf(pieces.front()), stepOf(pieces.back())};
}

std::string TickStep::toString() const
{
    const auto textOf = [](std::uint64_t step) {
        return step == kAuto ? "auto" : (step == kNone ? "none" : std::to_string(step));
    };
    return rows == columns ? textOf(rows) : textOf(rows) + "," + textOf(columns);
}

GridShape GridShape::parse(std::string_view text)
{
    if (lowercased(trimmed(text)) == "auto") {
        return {};
    }
    const std::vector<std::string> sides = splitSizes(text);
    const auto sideAt = [&](std::size_t place) { return sides.size() == 2 ? parseWhole(sides[place]).value_or(0) : 0; };
    const GridShape grid{sideAt(0), sideAt(1)};
    if (std::min(grid.rows, grid.columns) == 0 || std::max(grid.rows, grid.columns) > kMostPanels) {
        throw UsageError(fmt::format("{} is no grid; give its rows and columns, like 2x3, each up to {}",
                                     inQuotes(text), kMostPanels));
    }
    return grid;
}

std::string GridShape::toString() const
{
    return rows == 0 ? "auto" : fmt::format("{}x{}", rows, columns);
}

void FigureOptions::setSize(std::string_view text)
{
    textScale = 0;
    keepsSize = true;
    const std::string lower = lowercased(trimmed(text));
    if (!lower.ends_with("in")) {
        if (lower.ends_with("cm") || lower.ends_with("mm") || lower.ends_with("pt")) {
            throw UsageError(inQuotes(text) + " is in neither pixels nor inches; write it like 1024x768 or 3.3x2.5in");
        }
        size = parsePictureSize(text);
        return;
    }
    const auto sides = split(std::string_view(lower).substr(0, lower.size() - 2), "x");
    const double resolution = dpi > 0 ? dpi : 300;
    const double width = std::round(parseReal(sides.front()).value_or(0) * resolution);
    const double height = std::round(parseReal(sides.back()).value_or(0) * resolution);
    if (sides.size() != 2 || !std::isfinite(width + height) || std::min(width, height) <= 0) {
        throw UsageError(fmt::format("{} is no size in inches; write it like 3.3x2.5in", inQuotes(text)));
    }
    size = parsePictureSize(fmt::format("{:.0f}x{:.0f}", std::min(width, 1e9), std::min(height, 1e9)));
    dpi = resolution;
}

std::string FigureOptions::sizeText() const
{
    return dpi > 0 && textScale == 0 ? fmt::format("{:.5g}x{:.5g}in", size.width / dpi, size.height / dpi)
                                     : fmt::format("{}x{}", size.width, size.height);
}

void FigureOptions::setDpi(double resolution)
{
    const double factor = dpi > 0 ? resolution / dpi : 1;
    size = {static_cast<int>(std::lround(size.width * factor)), static_cast<int>(std::lround(size.height * factor))};
    requirePictureSize(size);
    textScale *= factor;
    dpi = resolution;
}

std::span<const FigurePreset> figurePresets()
{
    static constexpr auto kPresets = std::to_array<FigurePreset>({
        {"column", "One column of a paper", [](FigureOptions& figure) { sizeForPrint(figure, "3.3x2.5in"); }},
        {"page", "The width of a paper's page", [](FigureOptions& figure) { sizeForPrint(figure, "7x4.2in"); }},
        {"slide", "A slide of 16:9",
         [](FigureOptions& figure) {
             figure.size = {1920, 1080};
             figure.dpi = 144;
             figure.textScale = 2;
             figure.keepsSize = true;
             figure.heading = true;
         }},
    });
    return kPresets;
}

bool isUsualSize(PixelSize size)
{
    return size == FigureOptions().size || std::ranges::any_of(figurePresets(), [&](const FigurePreset& preset) {
               FigureOptions figure;
               preset.apply(figure);
               return !figure.keepsSize && figure.size == size;
           });
}

double parseFontSize(std::string_view text)
{
    return numberWithin(text, {3, 200});
}

double parseFrameRate(std::string_view text)
{
    return numberWithin(text, {0.1, 50});
}

double parseDpi(std::string_view text)
{
    return numberWithin(text, {24, 2400});
}

double parseTextScale(std::string_view text)
{
    return numberWithin(text, {0.25, 64});
}

std::vector<std::string> parseModeNames(std::string_view text)
{
    std::vector<std::string> names;
    for (bool hasMore = !trimmed(text).empty(); hasMore;) {
        text = trimmed(text);
        const std::size_t comma = text.find(',');
        // Quotes are part of a name, unless they keep a comma in it.
        const std::string_view quoted = text.starts_with('"') ? splitOutsideQuotes(text, ",").front() : "";
        const bool isQuoted = quoted.size() > comma && quoted.ends_with('"');
        std::string& name =
            names.emplace_back(isQuoted ? quoted.substr(1, quoted.size() - 2) : trimmed(text.substr(0, comma)));
        for (std::size_t at = 0; isQuoted && (at = name.find("\"\"", at)) != std::string::npos; ++at) {
            name.erase(at, 1);
        }
        const std::size_t end = text.find(',', isQuoted ? quoted.size() : 0);
        hasMore = end != std::string_view::npos;
        text.remove_prefix(hasMore ? end + 1 : 0);
    }
    return names;
}

} // namespace tenscope
