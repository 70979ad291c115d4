#include "core/recipe/RecipeFile.h"

#include "core/base/OutputFile.h"
#include "core/io/bytes/ByteSource.h"
#include "core/ops/StepText.h"
#include "core/recipe/Tuning.h"
#include "core/recipe/ViewJson.h"
#include "core/render/Frame.h"

#include <fmt/format.h>

namespace tenscope {
namespace {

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

std::vector<std::string> withFiles(std::vector<std::string> steps,
                                   const std::function<std::string(const std::string&)>& convert)
{
    std::ranges::for_each(steps, [&](std::string& step) { step = withStepFile(step, convert); });
    return steps;
}

Json fileSourceToJson(const TensorFileSource& file, const Path& folder)
{
    const ReadOptions& options = file.options;
    const auto textOrNull = [](const std::string& text) { return text.empty() ? Json() : Json(text); };
    return {{"file", relativeTo(folder, file.path)},
            {"format", textOrNull(options.format)},
            {"base", options.base},
            {"shape", options.shape ? Json(options.shape->sizes()) : Json()},
            {"duplicates", nameOf(kDuplicateRules, options.duplicates)},
            {"value", textOrNull(options.value)},
            {"member", textOrNull(options.member)},
            {"header", options.header ? Json(*options.header) : Json()},
            {"skip", options.skip},
            {"labels", options.labels}};
}

TensorFileSource fileSourceFromJson(const Json& json, const std::optional<Shape>& shape, const Path& folder)
{
    requireKeys(json, {"file", "format", "base", "shape", "duplicates", "value", "member", "header", "skip", "labels"});
    const auto textAt = [&](const char* key) { return json.value(key, Json()).is_null() ? "" : textOf(json[key]); };
    const std::string base = listOf(json.value("base", Json::array()));
    return {resolvedIn(folder, json.at("file")),
            {textAt("format"), base.empty() ? std::vector<int>() : parseBase(base), shape,
             findRow(kDuplicateRules, json.value("duplicates", "sum"), "rule for duplicates").value, textAt("value"),
             textAt("member"), textAt("header").empty() ? std::nullopt : std::optional(json["header"].get<bool>()),
             parseColumns(listOf(json.value("skip", Json::array()))), json.value("labels", true)}};
}

Json sourceToJson(const Input& input, const Path& folder)
{
    if (const auto* file = input.file()) {
        if (file->path == "-") {
            throw UsageError("a recipe cannot hold standard input; save the tensor to a file first");
        }
        return fileSourceToJson(*file, folder);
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
        return fileSourceFromJson(json, shape, folder);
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
    const auto steps = withFiles(input.value("steps", std::vector<std::string>()),
                                 [&](const std::string& path) { return resolvedIn(folder, path).string(); });
    Recipe recipe = Recipe::of({sourceFromJson(input.at("source"), folder), steps});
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
    const auto steps = withFiles(recipe.input.steps, [&](const std::string& path) { return relativeTo(folder, path); });
    const Json json{{"tenscope_recipe", kRecipeVersion},
                    {"inputs", Json::array({{{"source", sourceToJson(recipe.input, folder)}, {"steps", steps}}})},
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
