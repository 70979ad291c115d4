#include "app/flags/ViewFlags.h"

#include "core/render/Frame.h"

namespace tenscope::app {
namespace {

template <class Table>
auto valueIn(const Table& table)
{
    return [&table](std::string_view name) { return findRow(table, name, "name").value; };
}

} // namespace

template <class Parse, class Apply>
void ViewFlags::add(const Flags& flags, const std::string& flag, const std::string& placeholder,
                    const std::string& help, Parse parse, Apply apply)
{
    flags.value(flag, placeholder, help, [=, this](const std::string& text) {
        m_edits.emplace_back([apply, value = parse(text)](Recipe& recipe) { apply(recipe) = value; });
    });
}

void ViewFlags::declarePreset(const Flags& command)
{
    command.group("Figure").value(
        "--preset", "NAME", withNames("A size and a style", figurePresets()), [this](const std::string& name) {
            m_edits.emplace_back(
                [apply = findRow(figurePresets(), name, "preset").apply](Recipe& recipe) { apply(recipe.figure); });
        });
}

void ViewFlags::declareFigure(const Flags& command)
{
    const Flags flags = command.group("Figure");
    flags.value("--title", "TEXT", "The heading (default: the source's name)", [this](const std::string& text) {
        m_edits.emplace_back([text](Recipe& recipe) {
            recipe.figure.title = text;
            recipe.figure.heading = true;
        });
    });
    flags.value("--dpi", "N", "Pixels per inch on paper (default: 300 for a size in inches)",
                [this](const std::string& text) {
                    m_edits.emplace_back([dpi = parseDpi(text)](Recipe& recipe) { recipe.figure.setDpi(dpi); });
                });
    flags.value(
        "--size", "WxH", "In pixels, or in inches like 3.3x2.5in (default: 1024x768)", [this](const std::string& text) {
            m_edits.emplace_back([text](Recipe& recipe) { atPlace("--size", [&] { recipe.figure.setSize(text); }); });
        });
    add(flags, "--text-scale", "X", "The size of text and margins; 1 is the window's", parseTextScale,
        [](Recipe& r) -> auto& { return r.figure.textScale; });
    add(flags, "--background", "NAME", withNames("The paper", kPapers), valueIn(kPapers),
        [](Recipe& r) -> auto& { return r.figure.paper; });
}

void ViewFlags::declareTrim(const Flags& command)
{
    const Flags flags = command.group("Figure");
    add(flags, "--mode-names", "A,B,C", "For the axes, from the first mode on", parseModeNames,
        [](Recipe& r) -> auto& { return r.figure.modeNames; });
    flags.toggle("--no-heading", "Leave out the title and the line below it", m_withoutHeading);
    flags.toggle("--no-color-bar", "Leave out the color bar or the legend", m_withoutColorBar);
    flags.toggle("--no-labels", "Number the axes, also where indices have labels", m_withoutLabels);
}

void ViewFlags::declare(const Flags& command)
{
    const Flags flags = command.group("View");
    flags.value("--axes", "ROWS,COLUMNS", "The modes to draw (default: 1,2); a third is a montage's or a cloud's",
                [this](const std::string& text) {
                    m_axes = parseModes(text);
                    if (m_axes.size() > 3 || (m_axes.size() == 3 && std::ranges::count(m_axes, m_axes[2]) > 1)) {
                        throw UsageError("give two modes, the rows and the columns, like 1,3, and perhaps a third");
                    }
                });
    add(
        flags, "--select", "':,10:20,5'", "Per mode: all, a range, an index, or 'fullest'",
        [](std::string_view text) { return parseChoices(text); }, [](Recipe& r) -> auto& { return r.view.choices; });
    add(flags, "--show", "NAME", withNames("What color stands for", kShows), valueIn(kShows),
        [](Recipe& r) -> auto& { return r.view.colors.show; });
    add(flags, "--reduce", "NAME", withNames("How a bin's values combine", kReductions), valueIn(kReductions),
        [](Recipe& r) -> auto& { return r.view.colors.reduce; });
    add(flags, "--part", "NAME", withNames("Of complex values", kParts), valueIn(kParts),
        [](Recipe& r) -> auto& { return r.view.colors.part; });
    add(flags, "--scale", "NAME", withNames("The color scale", kScales), valueIn(kScales),
        [](Recipe& r) -> auto& { return r.view.colors.scale; });
    add(flags, "--range", "LO:HI", "The numbers at the ends of the color bar", ValueRange::parse,
        [](Recipe& r) -> auto& { return r.view.colors.range; });
    add(
        flags, "--colormap", "NAME", withNames("The colors", colorMaps()),
        [](std::string_view name) { return findRow(colorMaps(), name, "name").name; },
        [](Recipe& r) -> auto& { return r.view.colors.colorMap; });
    add(flags, "--bin-pixels", "1|2|4", "The least size of a bin", valueIn(kBinSizes),
        [](Recipe& r) -> auto& { return r.view.colors.binPixels; });
    declareFigure(command);
}

void ViewFlags::declareLayout(const Flags& command)
{
    const Flags flags = command.group("Layout");
    add(flags, "--layout", "NAME", withNames("How the modes are laid out", kLayouts), valueIn(kLayouts),
        [](Recipe& r) -> auto& { return r.view.arrangement.layout; });
    add(flags, "--compare", "NAME", withNames("What is shown of two tensors", kComparisons), valueIn(kComparisons),
        [](Recipe& r) -> auto& { return r.view.compare.show; });
    add(flags, "--profiles", "NAME", withNames("What profiles and histograms show", kWeights), valueIn(kWeights),
        [](Recipe& r) -> auto& { return r.view.arrangement.weight; });
    add(flags, "--page", "N", "Of a montage, from 1 (default: that of the selected slice)", parsePage,
        [](Recipe& r) -> auto& { return r.view.arrangement.page; });
    add(flags, "--tiles", "N", "Slices on a montage's page (default: as many as fit)", parseTiles,
        [](Recipe& r) -> auto& { return r.view.arrangement.tiles; });
    flags.toggle("--skip-empty", "Leave a montage's empty slices out", m_skipEmpty);
    add(flags, "--camera", "YAW,PITCH", "From where a cloud is seen, in degrees (default: 32,22)", Camera::parse,
        [](Recipe& r) -> auto& { return r.view.arrangement.camera; });
}

Recipe ViewFlags::appliedTo(Recipe recipe) const
{
    if (!m_axes.empty()) {
        // With one axis given, the columns are the first other mode. Slices of the old view may lie on the new axes.
        recipe.view = recipe.view.styleAlone();
        recipe.view.rowMode = m_axes[0];
        recipe.view.columnMode = m_axes.size() > 1 ? m_axes[1] : std::size_t{m_axes[0] == 0};
        recipe.view.arrangement.depth = m_axes.size() > 2 ? std::optional(m_axes[2]) : std::nullopt;
    }
    recipe.view.arrangement.skipEmpty = recipe.view.arrangement.skipEmpty || m_skipEmpty;
    for (const auto& edit : m_edits) {
        edit(recipe);
    }
    recipe.figure.heading = recipe.figure.heading && !m_withoutHeading;
    recipe.figure.colorBar = recipe.figure.colorBar && !m_withoutColorBar;
    recipe.figure.labels = recipe.figure.labels && !m_withoutLabels;
    if (m_axes.size() > 2 && !recipe.view.arrangement.hasDepth()) {
        throw UsageError("--axes: a third mode goes with --layout montage or cloud");
    }
    return recipe;
}

void ViewFlags::requireAxesIn(const Shape& shape) const
{
    for (const std::size_t mode : m_axes) {
        requireMode(shape, mode);
    }
}

} // namespace tenscope::app
