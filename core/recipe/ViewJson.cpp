#include "core/recipe/ViewJson.h"

#include "core/recipe/Options.h"
#include "core/source/JsonFields.h"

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

/// Later options are left out while they have their default, so that such a recipe also opens in earlier releases.
bool isAlwaysStored(std::string_view key)
{
    static const auto kKeys = words(
        "show reduce scale range colormap bin_pixels part layout page skip_empty camera profiles title size bare");
    return std::ranges::count(kKeys, key.substr(key.find('/', 1) + 1)) > 0;
}

/// Refuses a key in the object at `path`, or in one within it, that is no option's and not among `others`.
void requireOptionKeys(const Json& recipe, const std::string& path, std::vector<std::string_view> others = {})
{
    const Json::json_pointer pointer(path);
    for (const Option& option : pictureOptions()) {
        const std::string_view rest = option.key.starts_with(path + "/") ? option.key.substr(path.size() + 1) : "";
        const std::string_view key = rest.substr(0, rest.find('/'));
        if (!key.empty() && std::ranges::count(others, key) == 0) {
            others.push_back(key);
            if (key != rest) {
                requireOptionKeys(recipe, path + "/" + std::string(key));
            }
        }
    }
    requireKeys(recipe.value(pointer, Json::object()), others);
}

} // namespace

void addViewAndFigure(const Recipe& recipe, Json& json)
{
    const View& view = recipe.view;
    Json& stored = json["view"] = {{"axes", {toUser(view.rowMode, kStored), toUser(view.columnMode, kStored)}},
                                   {"select", Json::array()},
                                   {"viewport", nullptr},
                                   {"overlays", Json::array()}};
    if (view.arrangement.depth) {
        stored["axes"].push_back(toUser(*view.arrangement.depth, kStored));
    }
    for (const ModeChoice& choice : view.choices) {
        stored["select"].push_back(choice.fullest ? "fullest" : formatRange(choice.range, kStored));
    }
    if (const auto& viewport = view.viewport) {
        stored["viewport"] = {{"rows", {viewport->rows.begin, viewport->rows.end}},
                              {"columns", {viewport->columns.begin, viewport->columns.end}},
                              {"square_cells", viewport->squareCells}};
    }
    for (const Overlay overlay : view.overlays) {
        stored["overlays"].push_back(nameOf(kOverlays, overlay));
    }
    const Recipe defaults;
    for (const Option& option : pictureOptions()) {
        // The options of a comparison are stored all together or not at all.
        const bool isInUse = option.key.starts_with("/view/compare/") && view.compare != defaults.view.compare;
        if (!option.key.empty() &&
            (isAlwaysStored(option.key) || isInUse || option.value.get(recipe) != option.value.get(defaults))) {
            json[Json::json_pointer(std::string(option.key))] = option.value.get(recipe);
        }
    }
}

void readViewAndFigure(const Json& json, Recipe& recipe)
{
    requireOptionKeys(json, "/view", {"axes", "select", "viewport", "overlays"});
    requireOptionKeys(json, "/figure");
    View& view = recipe.view;
    const Json stored = json.value("view", Json::object());
    if (stored.contains("axes")) {
        const Json& axes = stored["axes"];
        view.rowMode = parseMode(textOf(axes.at(0)), kStored);
        view.columnMode = parseMode(textOf(axes.at(1)), kStored);
        view.arrangement.depth = axes.size() > 2 ? std::optional(parseMode(textOf(axes[2]), kStored)) : std::nullopt;
        view.choices.clear();
    }
    if (const std::string choices = listOf(stored.value("select", Json::array())); !choices.empty()) {
        view.choices = parseChoices(choices, kStored);
    }
    if (const Json viewport = stored.value("viewport", Json()); !viewport.is_null()) {
        view.viewport = {intervalFromJson(viewport.at("rows")), intervalFromJson(viewport.at("columns")),
                         viewport.value("square_cells", true)};
    }
    for (const Json& name : stored.value("overlays", Json::array())) {
        view.overlays.insert(findRow(kOverlays, textOf(name), "overlay").value);
    }
    for (const Option& option : pictureOptions()) {
        if (const Json::json_pointer key{std::string(option.key)}; !key.empty() && json.contains(key)) {
            atPlace(key.back(), [&] { option.value.put(recipe, json[key]); });
        }
    }
}

} // namespace tenscope
