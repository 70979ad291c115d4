#include "core/recipe/RecipeFile.h"

#include "core/base/OutputFile.h"
#include "core/io/bytes/ByteSource.h"
#include "core/recipe/Tuning.h"
#include "core/render/Frame.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace tenscope {
namespace {

using Json = nlohmann::ordered_json;
using Path = std::filesystem::path;

constexpr int kRecipeVersion = 1;

std::string relativeTo(const Path& folder, const Path& path)
{
    // A linked file keeps its own name; only the folders are resolved.
    const Path absolute = std::filesystem::absolute(path);
    return (std::filesystem::relative(absolute.parent_path(), folder) / absolute.filename())
        .lexically_normal()
        .string();
}

Path resolvedIn(const Path& folder, const std::string& path)
{
    return (folder / path).lexically_normal();
}

/// Applies `convert` to each setting that names a file.
Settings withFiles(Settings settings, const std::vector<Parameter>& parameters,
                   const std::function<std::string(const std::string&)>& convert)
{
    for (auto& [name, value] : settings) {
        if (findRow(parameters, name, "parameter").type == Parameter::Type::File && !value.empty()) {
            value = convert(value);
        }
    }
    return settings;
}

/// A key that this version does not know is most likely a slip, which must not pass in silence.
void requireKeys(const Json& object, const std::vector<std::string_view>& known)
{
    for (const auto& entry : object.get_ref<const Json::object_t&>()) {
        if (std::ranges::find(known, entry.first) == known.end()) {
            throw UsageError(unknownName("key", entry.first, known));
        }
    }
}

/// A string's content, or a number's digits: all values go through the parsers that typed ones do.
std::string textOf(const Json& value)
{
    return value.is_string() ? value.get<std::string>() : value.dump();
}

std::string listOf(const Json& array)
{
    std::string text;
    for (const Json& item : array) {
        text += (text.empty() ? "" : ",") + textOf(item);
    }
    return text;
}

Json sourceToJson(const Input& input, const Path& folder)
{
    if (const auto* file = input.file()) {
        if (file->path == "-") {
            throw UsageError("a recipe cannot hold standard input; save the tensor to a file first");
        }
        const ReadOptions& options = file->options;
        Json json{{"file", relativeTo(folder, file->path)},
                  {"format", options.format.empty() ? Json() : Json(options.format)},
                  {"base", options.base},
                  {"shape", options.shape ? Json(options.shape->sizes()) : Json()},
                  {"duplicates", nameOf(kDuplicateRules, options.duplicates)}};
        for (const auto& [key, text] : {std::pair{"value", options.value}, {"member", options.member}}) {
            if (!text.empty()) {
                json[key] = text;
            }
        }
        return json;
    }
    Json json;
    if (const auto* made = input.generator()) {
        json = {{"generator", made->name}, {"shape", made->shape.sizes()}};
    } else {
        const CommandSource& run = *input.command();
        json = {{"command", run.command},
                {"directory", std::filesystem::relative(run.directory, folder).string()},
                {"shape", run.shape ? Json(run.shape->sizes()) : Json()}};
    }
    const auto parameters = parametersOf(input.source);
    json["seed"] = seedOf(input.source);
    json["parameters"] = withFiles(Arguments(parameters, settingsOf(input.source)).all(), parameters,
                                   [&](const std::string& path) { return relativeTo(folder, path); });
    return json;
}

Source sourceFromJson(const Json& json, const Path& folder)
{
    const Json sizes = json.value("shape", Json());
    const auto shape = sizes.is_null() ? std::nullopt : std::optional(Shape::parse(listOf(sizes)));
    if (json.contains("file")) {
        requireKeys(json, {"file", "format", "base", "shape", "duplicates", "value", "member"});
        const Json format = json.value("format", Json());
        const std::string base = listOf(json.value("base", Json::array()));
        return TensorFileSource{resolvedIn(folder, json.at("file")),
                                {format.is_null() ? "" : textOf(format),
                                 base.empty() ? std::vector<int>() : parseBase(base), shape,
                                 findRow(kDuplicateRules, json.value("duplicates", "sum"), "rule for duplicates").value,
                                 textOf(json.value("value", Json(""))), json.value("member", "")}};
    }
    Source source;
    if (json.contains("command")) {
        requireKeys(json, {"command", "directory", "shape", "seed", "parameters"});
        source = CommandSource{.command = json.at("command"),
                               .directory = resolvedIn(folder, json.value("directory", ".")),
                               .shape = shape};
    } else {
        requireKeys(json, {"generator", "shape", "seed", "parameters"});
        const Generator& generator = findGenerator(textOf(json.at("generator")));
        source = GeneratorSource{std::string(generator.name), shape.value_or(generator.defaultShape)};
    }
    Settings settings;
    const Json given = json.value("parameters", Json::object());
    for (const auto& [name, value] : given.items()) {
        settings[name] = textOf(value);
    }
    const auto parameters = parametersOf(source);
    settings = withFiles(Arguments(parameters, settings).all(), parameters,
                         [&](const std::string& path) { return resolvedIn(folder, path).string(); });
    return withSeed(withSettings(source, settings), parseSeed(textOf(json.value("seed", Json(1)))));
}

Json viewToJson(const View& view)
{
    const ColorOptions& colors = view.colors;
    Json json{{"axes", {toUser(view.rowMode), toUser(view.columnMode)}},
              {"select", Json::array()},
              {"viewport", nullptr},
              {"show", nameOf(kShows, colors.show)},
              {"reduce", nameOf(kReductions, colors.reduce)},
              {"scale", nameOf(kScales, colors.scale)},
              {"range", colors.range ? Json{colors.range->low, colors.range->high} : Json()},
              {"colormap", colors.colorMap},
              {"bin_pixels", colors.binPixels},
              {"overlays", Json::array()}};
    for (const ModeChoice& choice : view.choices) {
        json["select"].push_back(choice.fullest ? "fullest" : formatRange(choice.range));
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

Interval intervalFromJson(const Json& json)
{
    const Interval interval{json.at(0), json.at(1)};
    if (interval.begin < 0 || interval.length() < 1e-3) {
        throw UsageError("a viewport's rows and columns each need a start from 0 up, and an end beyond it");
    }
    return interval;
}

View viewFromJson(const Json& json, View view)
{
    requireKeys(
        json, {"axes", "select", "viewport", "show", "reduce", "scale", "range", "colormap", "bin_pixels", "overlays"});
    if (json.contains("axes")) {
        view.rowMode = parseMode(textOf(json["axes"].at(0)));
        view.columnMode = parseMode(textOf(json["axes"].at(1)));
        view.choices.clear();
    }
    if (const std::string choices = listOf(json.value("select", Json::array())); !choices.empty()) {
        view.choices = parseChoices(choices);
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
                   findRow(kBinSizes, textOf(json.value("bin_pixels", Json(1))), "bin size").value};
    for (const Json& name : json.value("overlays", Json::array())) {
        view.overlays.insert(findRow(kOverlays, textOf(name), "overlay").value);
    }
    return view;
}

Recipe parseRecipe(const Json& json, const Path& folder)
{
    if (!json.is_object() || !json.contains("tenscope_recipe")) {
        throw UsageError("this is no Tenscope recipe");
    }
    if (json["tenscope_recipe"] != kRecipeVersion) {
        throw UsageError(fmt::format("the recipe has version {}, and this Tenscope knows version {}",
                                     inQuotes(textOf(json["tenscope_recipe"])), kRecipeVersion));
    }
    requireKeys(json, {"tenscope_recipe", "inputs", "view", "figure"});
    if (json.at("inputs").size() != 1) {
        throw UsageError("the recipe must have one input");
    }
    const Json& input = json["inputs"].at(0);
    requireKeys(input, {"source", "steps"});
    Recipe recipe =
        Recipe::of({sourceFromJson(input.at("source"), folder), input.value("steps", std::vector<std::string>())});
    recipe.view = viewFromJson(json.value("view", Json::object()), recipe.view);

    const Json figure = json.value("figure", Json::object());
    requireKeys(figure, {"title", "size", "bare"});
    if (const Json title = figure.value("title", Json()); !title.is_null()) {
        recipe.figure.title = textOf(title);
    }
    if (figure.contains("size")) {
        recipe.figure.size = parsePictureSize(textOf(figure["size"].at(0)) + "x" + textOf(figure["size"].at(1)));
    }
    recipe.figure.bare = figure.value("bare", false);
    return recipe;
}

/// The library's message without its "[json.exception.…]" tag.
InputError asInputError(const Json::exception& error)
{
    const std::string_view message = error.what();
    return {0, printable(message.substr(message.find(' ') + 1))};
}

Path folderOf(const Path& file)
{
    return std::filesystem::weakly_canonical(std::filesystem::absolute(file).parent_path());
}

} // namespace

bool isRecipeName(const Path& path)
{
    return lowercased(path.extension().string()) == ".tenscope";
}

std::string recipeToJson(const Recipe& recipe, const Path& folder)
{
    const FigureOptions& figure = recipe.figure;
    const Json json{
        {"tenscope_recipe", kRecipeVersion},
        {"inputs", Json::array({{{"source", sourceToJson(recipe.input, folder)}, {"steps", recipe.input.steps}}})},
        {"view", viewToJson(recipe.view)},
        {"figure",
         {{"title", figure.title ? Json(*figure.title) : Json()},
          {"size", {figure.size.width, figure.size.height}},
          {"bare", figure.bare}}}};
    try {
        return json.dump(2) + "\n";
    } catch (const Json::exception& error) {
        throw asInputError(error);
    }
}

Recipe recipeFromJson(std::string_view text, const Path& folder)
{
    const auto refuseDepth = [](int depth, Json::parse_event_t, Json&) {
        return depth < 16 ? true : throw UsageError("this is nested too deeply for a recipe");
    };
    try {
        return parseRecipe(Json::parse(text, refuseDepth), folder);
    } catch (const Json::exception& error) {
        throw asInputError(error);
    }
}

Recipe loadRecipe(const Path& path, const Context& context)
{
    return atPlace(path.string(), [&] {
        constexpr std::size_t kMaxRecipeBytes = std::size_t{1} << 20U;
        FileSource file(path, context);
        const std::string_view text = file.peek(kMaxRecipeBytes + 1);
        if (text.size() > kMaxRecipeBytes) {
            throw LimitError("a recipe has at most " + formatBytes(kMaxRecipeBytes));
        }
        return recipeFromJson(text, folderOf(path));
    });
}

void saveRecipe(const Recipe& recipe, const Path& path)
{
    atPlace(path.string(), [&] {
        if (!isRecipeName(path)) {
            throw UsageError("a recipe's name must end in .tenscope");
        }
        writeFile(path, recipeToJson(recipe, folderOf(path)));
    });
}

} // namespace tenscope
