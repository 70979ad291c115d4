#include "core/recipe/Options.h"

#include "core/recipe/OptionRules.h"
#include "core/render/color/Palette.h"
#include "core/source/JsonFields.h"

#include <fmt/ranges.h>

#include <iomanip>
#include <sstream>

namespace tenscope {
namespace {

using namespace rules;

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
    const auto put = [](Recipe& recipe, const Json& json) {
        std::string name = lowercased(textOf(json));
        if (name.ends_with("_r")) {
            name.resize(name.size() - 2);
            recipe.view.colors.isReversed = true;
        }
        recipe.view.colors.colorMap = findRow(colorMaps(), name, "color map").name;
    };
    return {[](const Recipe& recipe) { return Json(recipe.view.colors.colorMap); }, put, Option::Type::Choice,
            namesOf(colorMaps())};
}

std::vector<std::string_view> helpOnColorMaps()
{
    std::vector<std::string_view> help;
    std::ranges::transform(colorMaps(), std::back_inserter(help), &ColorMap::help);
    return help;
}

/// A stored size tells no more whether it was given; one that is unusual was.
Option::Value sizeValue()
{
    const auto put = [](Recipe& recipe, const Json& json) {
        recipe.figure.setSize(json.is_array() ? listOf(json, "x") : textOf(json));
        recipe.figure.keepsSize = !json.is_array() || !isUsualSize(recipe.figure.size);
    };
    return {[](const Recipe& recipe) { return Json{recipe.figure.size.width, recipe.figure.size.height}; },
            put,
            Option::Type::Text,
            {},
            "x"};
}

/// It matters only for square cells, and is stored only then.
Option::Value keptSizeValue()
{
    Option::Value value = switchOf(TENSCOPE_FIELD(figure.keepsSize));
    value.get = [](const Recipe& recipe) {
        return recipe.view.arrangement.aspect == Aspect::Square ? Json(recipe.figure.keepsSize) : Json();
    };
    return value;
}

Option::Value captionsValue()
{
    return {[](const Recipe& recipe) { return Json(recipe.figure.captions); },
            [](Recipe& recipe, const Json& json) { recipe.figure.captions = json.get<std::vector<std::string>>(); }};
}

std::string asText(std::string_view text)
{
    return std::string(text);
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

Option inVersion2(Option option)
{
    option.since = 2;
    return option;
}

std::vector<Option> viewOptions()
{
    using enum Option::Group;
    using Place = Option::Place;
    return {
        row("/view/show", "--show NAME", Colors, "What the colors mean",
            choiceOf(kShows, TENSCOPE_FIELD(view.colors.show)),
            {Place::Colors,
             "color by",
             showsEntries,
             [](const Shown& shown) { return nameOf(kShows, quantityOf(shown).show); },
             dropRangeOfOtherQuantity,
             {},
             {"Values where single cells are seen or most cells are stored, and else density",
              "The share of the cells in each bin that are stored", "The number of entries in each bin",
              "One color for each bin that has an entry", "The stored values"}}),
        row("/view/part", "--part NAME", Colors, "Which part of complex values is shown",
            choiceOf(kParts, TENSCOPE_FIELD(view.colors.part)),
            {Place::Colors, "part", withComplexValues,
             [](const Shown& shown) { return nameOf(kParts, quantityOf(shown).part); }}),
        row("/view/reduce", "--reduce NAME", Colors, "How the values in one bin become one number",
            choiceOf(kReductions, TENSCOPE_FIELD(view.colors.reduce)),
            {Place::Colors,
             "combine",
             withReduction,
             chosenReduction,
             nullptr,
             {},
             {"The sum where most cells are stored, and else the value farthest from 0", "The sum of a bin's values",
              "The mean of a bin's stored values", "A bin's least value", "A bin's greatest value",
              "A bin's value that is farthest from 0, with its sign"}}),
        row("/view/scale", "--scale NAME", Colors, "How numbers are spread over the colors",
            choiceOf(kScales, TENSCOPE_FIELD(view.colors.scale)),
            {Place::Colors,
             "scale",
             withColorBar,
             [](const Shown& shown) {
                 return nameOf(kScales, shown.frame->scale.logarithmic ? Scale::Log : Scale::Linear);
             },
             nullptr,
             {},
             {"Linear, unless most numbers would get the same color", "Equal differences get equal steps of color",
              "Equal ratios get equal steps of color"}}),
        row("/view/range", "--range LO:HI", Colors, "The numbers at the two ends of the color bar, such as 0:2.5",
            rangeValue(),
            {Place::Colors, "range", withColorBar, nullptr, fixQuantityUnderRange, {"auto; or like 0:2.5"}}),
        row("/view/colormap", "--colormap NAME", Colors, "The color map", colorMapValue(),
            {.place = Place::Colors, .label = "color map", .applies = withColorMap, .tips = helpOnColorMaps()}),
        inVersion2(row("/view/reversed", "--reversed", Colors,
                       "Turn the color map around, as a name that ends in _r does",
                       switchOf(TENSCOPE_FIELD(view.colors.isReversed)), {Place::Colors, "reversed", withColorMap})),
        row("/view/bin_pixels", "--bin-pixels N", Colors, "The least size of a bin, in pixels",
            {[](const Recipe& recipe) { return Json(recipe.view.colors.binPixels); },
             choiceOf(kBinSizes, TENSCOPE_FIELD(view.colors.binPixels)).put, Option::Type::Choice, namesOf(kBinSizes)},
            {.place = Place::Plot, .label = "smallest bin", .texts = {"1 pixel", "2 pixels", "4 pixels"}}),
        inVersion2(row("/view/aspect", "--aspect NAME", Layout,
                       "Whether cells are square, or stretched to fill the room",
                       choiceOf(kAspects, TENSCOPE_FIELD(view.arrangement.aspect)),
                       {.place = Place::Plot,
                        .label = "cell shape",
                        .applies =
                            [](const Shown& shown) {
                                return shown.recipe.view.arrangement.kind().hasAxes && shown.loaded.tensor->order() > 1;
                            },
                        .tips = {"Square if the two axes are about equally long", "Always square",
                                 "Stretched to fill the room"}})),
        inVersion2(row("/view/outlines", "--no-outlines", Layout,
                       "The outlines of the groups, blocks or separators that an ordering has found",
                       switchOf(TENSCOPE_FIELD(view.hasOutlines)), {Place::Plot, "outlines", withGroups})),
        row("", "--viewport ROWS,COLUMNS", Layout,
            "Zoom to a part, like 10:40.5,0:64, where the first index covers 0 to 1",
            {{}, [](Recipe& recipe, const Json& json) { recipe.view.viewport = Viewport::parse(textOf(json)); }}),
        row("/view/guide", "", Colors, "",
            parsedOf(TENSCOPE_FIELD(view.kernelOverlay), KernelOverlay::parse, std::mem_fn(&KernelOverlay::toString))),
        row("/view/layout", "--layout NAME", Layout, "How the modes are laid out", layoutValue()),
        row("/view/profiles", "--profiles NAME", Layout, "Whether profiles and histograms count entries or sum values",
            choiceOf(kWeights, TENSCOPE_FIELD(view.arrangement.weight)),
            {Place::Plot,
             "profiles",
             nullptr,
             chosenProfiles,
             nullptr,
             {},
             {"Sums where most cells are stored, and else entries", "The number of entries for each index",
              "The sum of the values for each index", "No profiles along the picture's edges"}}),
        row("/view/page", "--page N", Layout, "A montage's page, from 1 (default: that of the selected slice)",
            parsedOf(TENSCOPE_FIELD(view.arrangement.page), parsePage,
                     [](auto page) { return page ? Json(*page + 1) : Json(); })),
        row("/view/tiles", "--tiles N", Layout, "Slices on a montage's page (default: as many as fit)",
            parsedOf(TENSCOPE_FIELD(view.arrangement.tiles), parseTiles,
                     [](auto tiles) { return tiles ? Json(*tiles) : Json(); })),
        row("/view/skip_empty", "--skip-empty", Layout, "Leave out a montage's slices that have no entries",
            switchOf(TENSCOPE_FIELD(view.arrangement.skipEmpty)),
            {Place::Pages, "skip empty", [](const Shown& shown) { return !shown.loaded.stream; }, nullptr,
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
            sizeValue()),
        inVersion2(row("/figure/keep_size", "", Page, "", keptSizeValue())),
        row("/figure/text_scale", "--text-scale X", Page, "The size of text and margins; 1 is the window's",
            parsedOf(TENSCOPE_FIELD(figure.textScale), parseTextScale, std::identity())),
        inVersion2(row("/figure/font", "--font FAMILY", Page, "The font of all text, such as serif or 'DejaVu Sans'",
                       parsedOf(TENSCOPE_FIELD(figure.font), asText, std::identity()),
                       {Place::Export, "font", withText, nullptr, nullptr, {"Inter"}})),
        inVersion2(row("/figure/font_size", "--font-size POINTS", Page,
                       "The size of the axes' text (default: 7.2 in print)",
                       parsedOf(TENSCOPE_FIELD(figure.fontSize), parseFontSize,
                                [](double size) { return size > 0 ? Json(size) : Json(); }),
                       {Place::Export, "font size", withText, nullptr, nullptr, {"auto; or in points"}})),
        inVersion2(row("/figure/ticks", "--ticks N[,N]", Trim,
                       "A tick at every Nth index, or none; two for the rows and the columns",
                       parsedOf(TENSCOPE_FIELD(figure.ticks), TickStep::parse,
                                [](TickStep step) { return step == TickStep() ? Json() : Json(step.toString()); }),
                       {Place::Export,
                        "ticks",
                        [](const Shown& shown) { return withText(shown) && withOnePlot(shown); },
                        nullptr,
                        nullptr,
                        {"auto; none; or like 1,6"}})),
        inVersion2(row("/figure/grid", "--grid RxC", Trim, "The rows and columns of a figure with several sources",
                       parsedOf(TENSCOPE_FIELD(figure.grid), GridShape::parse,
                                [](GridShape grid) { return grid == GridShape() ? Json() : Json(grid.toString()); }),
                       {Place::Export, "grid", withPanels, nullptr, nullptr, {"auto; or like 2x2"}})),
        inVersion2(row("/figure/captions", "", Trim, "", captionsValue())),
        inVersion2(row("/figure/legend", "--legend TEXT", Page,
                       "The text beside the color bar (default: the name of the quantity)",
                       parsedOf(TENSCOPE_FIELD(figure.legend), asText,
                                [](const auto& text) { return text ? Json(*text) : Json(); }))),
        inVersion2(row("/figure/fps", "--fps N", Colors,
                       "Frames per second of an animation, from 0.1 to 50 (default: 10)",
                       {[](const Recipe& recipe) { return Json(recipe.figure.framesPerSecond); },
                        [](Recipe& recipe, const Json& json) {
                            recipe.figure.framesPerSecond =
                                json.is_null() ? FigureOptions().framesPerSecond : parseFrameRate(textOf(json));
                        }},
                       {Place::Animation, "per second"})),
        row("/figure/background", "--background NAME", Page, "The paper behind the figure",
            choiceOf(kPapers, TENSCOPE_FIELD(figure.paper)), {Place::Export, "background"}),
        row("/figure/title", "--title TEXT", Page, "The first line of the heading (default: the source's name)",
            titleValue()),
        row("/figure/mode_names", "--mode-names A,B,C", Trim,
            "Names for the axes, from the first mode on; one with a comma goes in double quotes", modeNamesValue(),
            {Place::Export,
             "mode names",
             [](const Shown& shown) { return !withOnePlot(shown); },
             nullptr,
             nullptr,
             {"like user, item, day"}}),
        row("/figure/heading", "--no-heading", Trim, "The title and the line below it",
            switchOf(TENSCOPE_FIELD(figure.heading)), {Place::Export, "heading", withText}),
        row("/figure/color_bar", "--no-color-bar", Trim, "The color bar, or the legend of a comparison",
            switchOf(TENSCOPE_FIELD(figure.colorBar)), {Place::Export, "color bar", withText}),
        row("/figure/labels", "--no-labels", Trim, "The labels, or the original indices, that stand on the axes",
            switchOf(TENSCOPE_FIELD(figure.labels)), {Place::Export, "labels", withLabels}),
        row("/figure/bare", "--bare", Trim, "Only the data, without axes or margins, stretched to the size",
            switchOf(TENSCOPE_FIELD(figure.bare)),
            {Place::Export, "only the data",
             [](const Shown& shown) { return withOnePlot(shown) && !withPanels(shown); }}),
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
        if (json.is_array() && items.back().find(',') != std::string::npos) {
            items.back() = (std::ostringstream() << std::quoted(items.back(), '"', '"')).str();
        }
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

const Option& optionFor(std::string_view key)
{
    return *std::ranges::find(pictureOptions(), key, &Option::key);
}

std::vector<const Option*> optionsAt(Option::Place place)
{
    std::vector<const Option*> found;
    for (const Option& option : pictureOptions()) {
        if (option.control.place == place) {
            found.push_back(&option);
        }
    }
    return found;
}

} // namespace tenscope
