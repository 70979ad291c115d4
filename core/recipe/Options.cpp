#include "core/recipe/Options.h"

#include "core/render/color/Palette.h"
#include "core/source/JsonFields.h"

#include <fmt/ranges.h>

namespace tenscope {
namespace {

using Shown = Option::Shown;
using State = Option::State;

/// The function that gives a field of a recipe.
#define TENSCOPE_FIELD(path) ([](auto& recipe) -> auto& { return recipe.path; })

/// A field that holds one of the values of a table.
template <class Table, class Field>
Option::Value choiceOf(const Table& table, Field field)
{
    return {[&table, field](const Recipe& recipe) { return Json(nameOf(table, field(recipe))); },
            [&table, field](Recipe& recipe, const Json& json) {
                field(recipe) = findRow(table, textOf(json), "name").value;
            },
            Option::Type::Choice, namesOf(table)};
}

template <class Field>
Option::Value switchOf(Field field)
{
    return {[field](const Recipe& recipe) { return Json(field(recipe)); },
            [field](Recipe& recipe, const Json& json) {
                field(recipe) = json.is_string() ? findRow(kYesOrNo, textOf(json), "answer").value : json.get<bool>();
            },
            Option::Type::Switch};
}

/// A field that `parse` makes from text, and `store` turns into JSON.
template <class Field, class Parse, class Store>
Option::Value parsedOf(Field field, Parse parse, Store store, std::string_view separator = ",")
{
    const auto put = [=](Recipe& recipe, const Json& json) {
        if (json.is_null()) {
            field(recipe) = {};
        } else {
            field(recipe) = parse(json.is_array() ? listOf(json, separator) : textOf(json));
        }
    };
    return {[=](const Recipe& recipe) { return Json(store(field(recipe))); }, put, Option::Type::Text, {}, separator};
}

template <class Field>
Option::Value toleranceOf(Field field)
{
    return parsedOf(field, Tolerance::parse, formatExact);
}

Option::Value layoutValue()
{
    const auto storedName = [](const LayoutKind& kind) {
        return kind.storedName.empty() ? kind.name : kind.storedName;
    };
    const auto put = [=](Recipe& recipe, const Json& json) {
        const auto* stored = std::ranges::find(kLayouts, lowercased(textOf(json)), storedName);
        recipe.view.arrangement.layout =
            (stored != kLayouts.end() ? *stored : findRow(kLayouts, textOf(json), "layout")).value;
    };
    return {[=](const Recipe& recipe) { return Json(storedName(recipe.view.arrangement.kind())); }, put,
            Option::Type::Choice, namesOf(kLayouts)};
}

Option::Value rangeValue()
{
    const auto parse = [](std::string_view text) {
        return lowercased(trimmed(text)) == "auto" ? std::nullopt : std::optional(ValueRange::parse(text));
    };
    const auto store = [](const std::optional<ValueRange>& range) {
        return range ? Json{range->low, range->high} : Json();
    };
    return parsedOf(TENSCOPE_FIELD(view.colors.range), parse, store, ":");
}

Option::Value colorMapValue()
{
    const auto parse = [](std::string_view name) { return findRow(colorMaps(), name, "color map").name; };
    return {[](const Recipe& recipe) { return Json(recipe.view.colors.colorMap); },
            [=](Recipe& recipe, const Json& json) { recipe.view.colors.colorMap = parse(textOf(json)); },
            Option::Type::Choice, namesOf(colorMaps())};
}

/// A title brings the heading back, which a preset may have taken away.
Option::Value titleValue()
{
    const auto put = [](Recipe& recipe, const Json& json) {
        recipe.figure.title = json.is_null() ? std::nullopt : std::optional(textOf(json));
        recipe.figure.heading = recipe.figure.heading || !json.is_null();
    };
    return {[](const Recipe& recipe) { return recipe.figure.title ? Json(*recipe.figure.title) : Json(); }, put};
}

Option::Value modeNamesValue()
{
    const auto put = [](Recipe& recipe, const Json& json) {
        recipe.figure.modeNames =
            json.is_array() ? json.get<std::vector<std::string>>() : parseModeNames(json.is_null() ? "" : textOf(json));
    };
    return {[](const Recipe& recipe) { return Json(recipe.figure.modeNames); }, put, Option::Type::Text, {}, ", "};
}

Option row(std::string_view key, std::string_view flag, Option::Group group, std::string_view help, Option::Value value,
           Option::Control control = {})
{
    return {key, flag, group, help, std::move(value), std::move(control)};
}

State enabledIf(bool condition)
{
    return condition ? State::Enabled : State::Disabled;
}

State shownIf(bool condition)
{
    return condition ? State::Enabled : State::Hidden;
}

/// Whether the colors stand for the tensors' own entries, and not for how two differ.
bool showsEntries(const Shown& shown)
{
    return !shown.loaded.compared || shown.recipe.view.compare.show == CompareOptions::Show::SideBySide;
}

/// Whether the colors stand for numbers, given that entries are shown by one of these quantities.
State withNumbersOf(const Shown& shown, std::initializer_list<Show> quantities)
{
    return enabledIf(showsEntries(shown) ? std::ranges::count(quantities, shown.recipe.view.colors.show) > 0
                                         : shown.recipe.view.compare.showsErrors());
}

State withColorBar(const Shown& shown)
{
    return withNumbersOf(shown, {Show::Auto, Show::Density, Show::Count, Show::Value});
}

const Quantity& quantityOf(const Shown& shown)
{
    return shown.frame->grid.quantity();
}

State withComplexValues(const Shown& shown)
{
    return shownIf(shown.loaded.tensor->info().kind == ValueKind::Complex ||
                   shown.recipe.view.colors.part != Part::Auto);
}

State withLabels(const Shown& shown)
{
    return shownIf(std::ranges::any_of(shown.loaded.tensor->info().modes,
                                       [](const ModeInfo& mode) { return mode.labels != nullptr; }));
}

std::string_view chosenReduction(const Shown& shown)
{
    const Quantity& quantity = quantityOf(shown);
    return quantity.show == Show::Value && !quantity.cellByCell ? nameOf(kReductions, quantity.reduce) : "";
}

std::string_view chosenProfiles(const Shown& shown)
{
    return shown.loaded.compared ? "differ" : (summedPart(shown.recipe.view, shown.loaded) ? "sum" : "entries");
}

/// A range of values means nothing for densities, nor the reverse.
void dropRangeOfOtherQuantity(Recipe& recipe, const Shown& before)
{
    if (recipe.view.colors.show != before.recipe.view.colors.show) {
        recipe.view.colors.range.reset();
    }
}

/// Zooming must not switch to another quantity under a range that was typed.
void fixQuantityUnderRange(Recipe& recipe, const Shown& before)
{
    if (ColorOptions& colors = recipe.view.colors;
        colors.range && before.frame != nullptr && colors.show == Show::Auto) {
        colors.show = quantityOf(before).show;
        colors.reduce = colors.show == Show::Value ? quantityOf(before).reduce : colors.reduce;
    }
}

std::vector<Option> viewOptions()
{
    using enum Option::Group;
    using Place = Option::Place;
    return {
        row("/view/show", "--show NAME", Colors, "What the colors mean",
            choiceOf(kShows, TENSCOPE_FIELD(view.colors.show)),
            {Place::Colors, "show", [](const Shown& shown) { return enabledIf(showsEntries(shown)); },
             [](const Shown& shown) { return nameOf(kShows, quantityOf(shown).show); }, dropRangeOfOtherQuantity}),
        row("/view/part", "--part NAME", Colors, "Which part of complex values is shown",
            choiceOf(kParts, TENSCOPE_FIELD(view.colors.part)),
            {Place::Colors, "part", withComplexValues,
             [](const Shown& shown) { return nameOf(kParts, quantityOf(shown).part); }}),
        row("/view/reduce", "--reduce NAME", Colors, "How the values in one bin become one number",
            choiceOf(kReductions, TENSCOPE_FIELD(view.colors.reduce)),
            {Place::Colors, "reduce",
             [](const Shown& shown) { return withNumbersOf(shown, {Show::Auto, Show::Value}); }, chosenReduction}),
        row("/view/scale", "--scale NAME", Colors, "How numbers are spread over the colors",
            choiceOf(kScales, TENSCOPE_FIELD(view.colors.scale)),
            {Place::Colors, "scale", withColorBar,
             [](const Shown& shown) {
                 return nameOf(kScales, shown.frame->scale.logarithmic ? Scale::Log : Scale::Linear);
             }}),
        row("/view/range", "--range LO:HI", Colors, "The numbers at the two ends of the color bar, such as 0:2.5",
            rangeValue(), {Place::Colors, "range", withColorBar, nullptr, fixQuantityUnderRange, {"low:high"}}),
        row("/view/colormap", "--colormap NAME", Colors, "The color map", colorMapValue(),
            {Place::Colors, "colors",
             [](const Shown& shown) {
                 return enabledIf(showsEntries(shown) || shown.recipe.view.compare.showsErrors());
             }}),
        row("/view/bin_pixels", "--bin-pixels N", Colors, "The least size of a bin, in pixels",
            {[](const Recipe& recipe) { return Json(recipe.view.colors.binPixels); },
             choiceOf(kBinSizes, TENSCOPE_FIELD(view.colors.binPixels)).put, Option::Type::Choice, namesOf(kBinSizes)},
            {.place = Place::Colors, .label = "bins", .texts = {"1 pixel", "2 pixels", "4 pixels"}}),
        row("/view/guide", "", Colors, "",
            parsedOf(TENSCOPE_FIELD(view.kernelOverlay), KernelOverlay::parse, std::mem_fn(&KernelOverlay::toString))),
        row("/view/layout", "--layout NAME", Layout, "How the modes are laid out", layoutValue()),
        row("/view/profiles", "--profiles NAME", Layout, "Whether profiles and histograms count entries or sum values",
            choiceOf(kWeights, TENSCOPE_FIELD(view.arrangement.weight)),
            {Place::Colors, "profiles", nullptr, chosenProfiles}),
        row("/view/page", "--page N", Layout, "A montage's page, from 1 (default: that of the selected slice)",
            parsedOf(TENSCOPE_FIELD(view.arrangement.page), parsePage,
                     [](auto page) { return page ? Json(*page + 1) : Json(); })),
        row("/view/tiles", "--tiles N", Layout, "Slices on a montage's page (default: as many as fit)",
            parsedOf(TENSCOPE_FIELD(view.arrangement.tiles), parseTiles,
                     [](auto tiles) { return tiles ? Json(*tiles) : Json(); })),
        row("/view/skip_empty", "--skip-empty", Layout, "Leave out a montage's slices that have no entries",
            switchOf(TENSCOPE_FIELD(view.arrangement.skipEmpty)),
            {Place::Pages, "skip empty", [](const Shown& shown) { return enabledIf(!shown.loaded.stream); }, nullptr,
             [](Recipe& recipe, const Shown&) { recipe.view.arrangement.page.reset(); }}),
        row("/view/camera", "--camera YAW,PITCH", Layout, "From where the 3D view is seen, in degrees (default: 32,22)",
            parsedOf(TENSCOPE_FIELD(view.arrangement.camera), Camera::parse,
                     [](Camera camera) { return Json{camera.yaw, camera.pitch}; })),
        row("/view/compare/show", "--compare NAME", Layout, "What the picture shows of two tensors",
            choiceOf(kComparisons, TENSCOPE_FIELD(view.compare.show)),
            {.place = Place::Comparison,
             .label = "comparison",
             .texts = {"differences", "error a − b", "relative error", "side by side"}}),
        // `diff` has flags for these three, which also decide its counts.
        row("/view/compare/atol", "", Layout, "Values are equal if |a − b| ≤ atol + rtol |b|",
            toleranceOf(TENSCOPE_FIELD(view.compare.tolerance.atol)), {Place::Comparison, "atol"}),
        row("/view/compare/rtol", "", Layout, "Values are equal if |a − b| ≤ atol + rtol |b|",
            toleranceOf(TENSCOPE_FIELD(view.compare.tolerance.rtol)), {Place::Comparison, "rtol"}),
        row("/view/compare/strict", "", Layout, "A stored zero differs from an absent cell",
            switchOf(TENSCOPE_FIELD(view.compare.tolerance.strict)), {Place::Comparison, "strict"}),
    };
}

std::vector<Option> figureOptions()
{
    using enum Option::Group;
    using Place = Option::Place;
    return {
        row("", "--preset NAME", Trim, "A size and a style",
            {{},
             [](Recipe& recipe, const Json& json) {
                 findRow(figurePresets(), textOf(json), "preset").apply(recipe.figure);
             },
             Option::Type::Choice,
             namesOf(figurePresets())}),
        row("/figure/dpi", "--dpi N", Page, "Pixels per inch on paper (default: 300 for a size in inches)",
            {[](const Recipe& recipe) { return Json(recipe.figure.dpi); },
             [](Recipe& recipe, const Json& json) { recipe.figure.setDpi(parseDpi(textOf(json))); }}),
        row("/figure/size", "--size WxH", Page, "In pixels, or in inches like 3.3x2.5in (default: 1024x768)",
            {[](const Recipe& recipe) { return Json{recipe.figure.size.width, recipe.figure.size.height}; },
             [](Recipe& recipe, const Json& json) {
                 recipe.figure.setSize(json.is_array() ? listOf(json, "x") : textOf(json));
             }}),
        row("/figure/text_scale", "--text-scale X", Page, "The size of text and margins; 1 is the window's",
            parsedOf(TENSCOPE_FIELD(figure.textScale), parseTextScale, std::identity())),
        row("/figure/background", "--background NAME", Page, "The paper behind the figure",
            choiceOf(kPapers, TENSCOPE_FIELD(figure.paper)), {Place::Export, "background"}),
        row("/figure/title", "--title TEXT", Page, "The first line of the heading (default: the source's name)",
            titleValue(), {Place::Export, "title"}),
        row("/figure/mode_names", "--mode-names A,B,C", Trim, "Names for the axes, from the first mode on",
            modeNamesValue(), {.place = Place::Export, .label = "mode names", .texts = {"like user, item, day"}}),
        row("/figure/heading", "--no-heading", Trim, "The title and the line below it",
            switchOf(TENSCOPE_FIELD(figure.heading)), {Place::Export, "heading"}),
        row("/figure/color_bar", "--no-color-bar", Trim, "The color bar, or the legend of a comparison",
            switchOf(TENSCOPE_FIELD(figure.colorBar)), {Place::Export, "color bar"}),
        row("/figure/labels", "--no-labels", Trim, "The labels that stand on the axes in place of indices",
            switchOf(TENSCOPE_FIELD(figure.labels)), {Place::Export, "labels", withLabels}),
        row("/figure/bare", "--bare", Trim, "Only the data, without axes or margins, stretched to the size",
            switchOf(TENSCOPE_FIELD(figure.bare)),
            {Place::Export, "only the data",
             [](const Shown& shown) { return shownIf(shown.recipe.view.arrangement.kind().isOnePlot); }}),
    };
}

#undef TENSCOPE_FIELD

} // namespace

std::string Option::text(const Recipe& recipe) const
{
    const Json json = value.get(recipe);
    if (json.is_boolean()) {
        return std::string(nameOf(kYesOrNo, json.get<bool>()));
    }
    std::vector<std::string> items;
    for (const Json& item : json) {
        items.push_back(item.is_number() ? formatExact(item.get<double>()) : textOf(item));
    }
    return fmt::to_string(fmt::join(items, value.separator));
}

void Option::set(Recipe& recipe, std::string_view text) const
{
    value.put(recipe, text);
}

Recipe Option::edited(const Shown& shown, std::string_view text) const
{
    Recipe recipe = shown.recipe;
    value.put(recipe, trimmed(text).empty() ? Json() : Json(text));
    if (control.afterEdit != nullptr) {
        control.afterEdit(recipe, shown);
    }
    return recipe;
}

std::span<const Option> pictureOptions()
{
    static const std::vector<Option> kOptions = [] {
        std::vector<Option> all = viewOptions();
        std::ranges::move(figureOptions(), std::back_inserter(all));
        return all;
    }();
    return kOptions;
}

} // namespace tenscope
