#include "core/recipe/ViewJson.h"

#include "core/render/Frame.h"
#include "core/render/color/Palette.h"

namespace tenscope {
namespace {

constexpr Numbering kStored = Numbering::FromOne;

Interval intervalFromJson(const Json& json)
{
    const Interval interval{json.at(0), json.at(1)};
    if (interval.begin < 0 || interval.length() < 1e-3) {
        throw UsageError("a viewport's rows and columns each need a start from 0 up, and an end beyond it");
    }
    return interval;
}

Arrangement arrangementFromJson(const Json& json)
{
    const Json axes = json.value("axes", Json::array());
    const Json page = json.value("page", Json());
    return {findRow(kLayouts, json.value("layout", "single"), "layout").value,
            axes.size() > 2 ? std::optional(parseMode(textOf(axes[2]), kStored)) : std::nullopt,
            page.is_null() ? std::nullopt : std::optional(parsePage(textOf(page))),
            json.value("skip_empty", false),
            json.contains("camera") ? Camera::parse(listOf(json["camera"])) : Camera(),
            findRow(kWeights, json.value("profiles", "auto"), "kind of profile").value,
            json.contains("tiles") ? std::optional(parseTiles(textOf(json["tiles"]))) : std::nullopt};
}

} // namespace

Json viewToJson(const View& view)
{
    const ColorOptions& colors = view.colors;
    const Arrangement& arrangement = view.arrangement;
    Json json{{"axes", {toUser(view.rowMode, kStored), toUser(view.columnMode, kStored)}},
              {"select", Json::array()},
              {"viewport", nullptr},
              {"show", nameOf(kShows, colors.show)},
              {"reduce", nameOf(kReductions, colors.reduce)},
              {"scale", nameOf(kScales, colors.scale)},
              {"range", colors.range ? Json{colors.range->low, colors.range->high} : Json()},
              {"colormap", colors.colorMap},
              {"bin_pixels", colors.binPixels},
              {"overlays", Json::array()},
              {"part", nameOf(kParts, colors.part)},
              {"layout", nameOf(kLayouts, arrangement.layout)},
              {"page", arrangement.page ? Json(*arrangement.page + 1) : Json()},
              {"skip_empty", arrangement.skipEmpty},
              {"camera", {arrangement.camera.yaw, arrangement.camera.pitch}},
              {"profiles", nameOf(kWeights, arrangement.weight)}};
    // What is not in use is left out, so that such a recipe also opens in the releases before it.
    if (arrangement.tiles) {
        json["tiles"] = *arrangement.tiles;
    }
    if (view.kernelOverlay != KernelOverlay()) {
        json["guide"] = view.kernelOverlay.toString();
    }
    if (const CompareOptions& compare = view.compare; compare != CompareOptions()) {
        json["compare"] = {{"show", nameOf(kComparisons, compare.show)},
                           {"atol", formatExact(compare.tolerance.atol)},
                           {"rtol", formatExact(compare.tolerance.rtol)},
                           {"strict", compare.tolerance.strict}};
    }
    if (arrangement.depth) {
        json["axes"].push_back(toUser(*arrangement.depth, kStored));
    }
    for (const ModeChoice& choice : view.choices) {
        json["select"].push_back(choice.fullest ? "fullest" : formatRange(choice.range, kStored));
    }
    if (const auto& viewport = view.viewport) {
        json["viewport"] = {{"rows", {viewport->rows.begin, viewport->rows.end}},
                            {"columns", {viewport->columns.begin, viewport->columns.end}},
                            {"square_cells", viewport->squareCells}};
    }
    for (const Overlay overlay : view.overlays) {
        json["overlays"].push_back(nameOf(kOverlays, overlay));
    }
    return json;
}

View viewFromJson(const Json& json, View view)
{
    requireKeys(json,
                {"axes", "select", "viewport", "show", "reduce", "scale", "range", "colormap", "bin_pixels", "overlays",
                 "part", "layout", "page", "skip_empty", "camera", "profiles", "guide", "compare", "tiles"});
    if (json.contains("axes")) {
        view.rowMode = parseMode(textOf(json["axes"].at(0)), kStored);
        view.columnMode = parseMode(textOf(json["axes"].at(1)), kStored);
        view.choices.clear();
    }
    if (const std::string choices = listOf(json.value("select", Json::array())); !choices.empty()) {
        view.choices = parseChoices(choices, kStored);
    }
    if (const Json viewport = json.value("viewport", Json()); !viewport.is_null()) {
        view.viewport = {intervalFromJson(viewport.at("rows")), intervalFromJson(viewport.at("columns")),
                         viewport.value("square_cells", true)};
    }
    const Json range = json.value("range", Json());
    view.colors = {findRow(kShows, json.value("show", "auto"), "quantity").value,
                   findRow(kReductions, json.value("reduce", "auto"), "reduction").value,
                   findRow(kScales, json.value("scale", "auto"), "scale").value,
                   range.is_null() ? std::nullopt
                                   : std::optional(ValueRange::parse(textOf(range.at(0)) + ":" + textOf(range.at(1)))),
                   std::string(findRow(colorMaps(), json.value("colormap", "auto"), "color map").name),
                   findRow(kBinSizes, textOf(json.value("bin_pixels", Json(1))), "bin size").value,
                   findRow(kParts, json.value("part", "auto"), "part").value};
    view.arrangement = arrangementFromJson(json);
    view.kernelOverlay = KernelOverlay::parse(json.value("guide", "none"));
    const Json compare = json.value("compare", Json::object());
    requireKeys(compare, {"show", "atol", "rtol", "strict"});
    view.compare = {findRow(kComparisons, compare.value("show", "kinds"), "comparison").value,
                    {Tolerance::parse(textOf(compare.value("atol", Json(0)))),
                     Tolerance::parse(textOf(compare.value("rtol", Json(0)))), compare.value("strict", false)}};
    for (const Json& name : json.value("overlays", Json::array())) {
        view.overlays.insert(findRow(kOverlays, textOf(name), "overlay").value);
    }
    return view;
}

Json figureToJson(const FigureOptions& figure)
{
    Json json{{"title", figure.title ? Json(*figure.title) : Json()},
              {"size", {figure.size.width, figure.size.height}},
              {"bare", figure.bare}};
    const FigureOptions usual;
    const auto addIfSet = [&]<class T>(const char* key, T FigureOptions::* option) {
        if (figure.*option != usual.*option) {
            json[key] = figure.*option;
        }
    };
    addIfSet("dpi", &FigureOptions::dpi);
    addIfSet("text_scale", &FigureOptions::textScale);
    addIfSet("heading", &FigureOptions::heading);
    addIfSet("color_bar", &FigureOptions::colorBar);
    addIfSet("labels", &FigureOptions::labels);
    addIfSet("mode_names", &FigureOptions::modeNames);
    if (figure.paper != usual.paper) {
        json["background"] = nameOf(kPapers, figure.paper);
    }
    return json;
}

FigureOptions figureFromJson(const Json& json)
{
    requireKeys(json, {"title", "size", "bare", "dpi", "text_scale", "heading", "color_bar", "labels", "mode_names",
                       "background"});
    FigureOptions figure;
    if (const Json title = json.value("title", Json()); !title.is_null()) {
        figure.title = textOf(title);
    }
    if (json.contains("size")) {
        figure.size = parsePictureSize(textOf(json["size"].at(0)) + "x" + textOf(json["size"].at(1)));
    }
    figure.bare = json.value("bare", false);
    figure.dpi = json.contains("dpi") ? parseDpi(textOf(json["dpi"])) : 0;
    figure.textScale = json.contains("text_scale") ? parseTextScale(textOf(json["text_scale"])) : 0;
    figure.heading = json.value("heading", true);
    figure.colorBar = json.value("color_bar", true);
    figure.labels = json.value("labels", true);
    figure.modeNames = json.value("mode_names", figure.modeNames);
    figure.paper = findRow(kPapers, json.value("background", "light"), "background").value;
    return figure;
}

} // namespace tenscope
