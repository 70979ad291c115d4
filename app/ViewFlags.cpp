#include "app/ViewFlags.h"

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

void ViewFlags::declareFigure(const Flags& command)
{
    const Flags flags = command.group("View");
    add(
        flags, "--title", "TEXT", "The heading (default: the source's name)",
        [](const std::string& text) { return text; }, [](Recipe& r) -> auto& { return r.figure.title; });
    add(flags, "--size", "WxH", "In pixels (default: 1024x768)", parsePictureSize,
        [](Recipe& r) -> auto& { return r.figure.size; });
}

void ViewFlags::declare(const Flags& command)
{
    const Flags flags = command.group("View");
    flags.value("--axes", "ROWS,COLUMNS", "The two modes to draw (default: 1,2)", [this](const std::string& text) {
        m_axes = parseModes(text);
        if (m_axes.size() > 2) {
            throw UsageError("give two modes, the rows and the columns, like 1,3");
        }
    });
    add(flags, "--select", "':,10:20,5'", "Per mode: all, a range, an index, or 'fullest'", parseChoices,
        [](Recipe& r) -> auto& { return r.view.choices; });
    add(flags, "--show", "NAME", withNames("What color stands for", kShows), valueIn(kShows),
        [](Recipe& r) -> auto& { return r.view.colors.show; });
    add(flags, "--reduce", "NAME", withNames("How a bin's values combine", kReductions), valueIn(kReductions),
        [](Recipe& r) -> auto& { return r.view.colors.reduce; });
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

Recipe ViewFlags::appliedTo(Recipe recipe) const
{
    if (!m_axes.empty()) {
        // With one axis given, the columns are the first other mode. Slices of the old view may lie on the new axes.
        recipe.view = {m_axes[0],
                       m_axes.size() > 1 ? m_axes[1] : std::size_t{m_axes[0] == 0},
                       {},
                       {},
                       recipe.view.colors,
                       recipe.view.overlays};
    }
    for (const auto& edit : m_edits) {
        edit(recipe);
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
