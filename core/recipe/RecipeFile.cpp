#include "core/recipe/RecipeFile.h"

#include "core/base/Host.h"
#include "core/io/Formats.h"
#include "core/io/bytes/ByteSource.h"
#include "core/ops/StepText.h"
#include "core/platform/Links.h"
#include "core/platform/OutputFile.h"
#include "core/recipe/Options.h"
#include "core/recipe/Recipe.h"
#include "core/recipe/ViewJson.h"
#include "core/render/Frame.h"
#include "core/source/JsonFields.h"

#include <fmt/format.h>

namespace tenscope {
namespace {

using Path = std::filesystem::path;

constexpr int kNewestRecipeVersion = 2;

std::vector<std::string> withFiles(std::vector<std::string> steps,
                                   const std::function<std::string(const std::string&)>& convert)
{
    std::ranges::for_each(steps, [&](std::string& step) { step = withStepFile(step, convert); });
    return steps;
}

Json inputToJson(Input input, const Path& folder)
{
    std::ranges::transform(input.steps, input.steps.begin(), savedStep);
    return {{"source", input.source->toJson(folder)},
            {"steps", withFiles(input.steps, [&](const std::string& path) { return relativeTo(folder, path); })}};
}

Input inputFromJson(const Json& json, const Path& folder)
{
    requireKeys(json, {"source", "steps", "fingerprint"});
    return {Source::fromJson(json.at("source"), folder),
            withFiles(json.value("steps", std::vector<std::string>()),
                      [&](const std::string& path) { return resolvedIn(folder, path).string(); })};
}

Recipe panelFromJson(const Json& json, const Path& folder)
{
    const Json& inputs = json.at("inputs");
    if (inputs.empty() || inputs.size() > 2) {
        throw UsageError("the recipe must have one input, or two to compare");
    }
    Recipe recipe = Recipe::of(inputFromJson(inputs.at(0), folder));
    if (inputs.size() == 2) {
        recipe.reference = inputFromJson(inputs.at(1), folder);
    }
    for (const Json& input : inputs) {
        if (input.contains("fingerprint")) {
            recipe.fingerprints.push_back(input["fingerprint"]);
        }
    }
    readViewAndFigure(json, recipe);
    return recipe;
}

Recipe parseRecipe(const Json& json, const Path& folder)
{
    if (!json.is_object() || !json.contains("tenscope_recipe")) {
        throw UsageError("this is no Tenscope recipe");
    }
    if (const Json& version = json["tenscope_recipe"]; version != 1 && version != kNewestRecipeVersion) {
        throw UsageError(fmt::format("the recipe has version {}, and this Tenscope knows the versions up to {}",
                                     inQuotes(textOf(version)), kNewestRecipeVersion));
    }
    requireKeys(json, {"tenscope_recipe", "inputs", "view", "figure", "more_panels"});
    std::vector panels{panelFromJson(json, folder)};
    for (const Json& panel : json.value("more_panels", Json::array())) {
        requireKeys(panel, {"inputs", "view", "figure"});
        panels.push_back(panelFromJson(panel, folder));
    }
    return Recipe::ofPanels(std::move(panels));
}

void addPanel(const Recipe& recipe, const Path& folder, Json& json)
{
    Json inputs = Json::array({inputToJson(recipe.input, folder)});
    if (recipe.reference) {
        inputs.push_back(inputToJson(*recipe.reference, folder));
    }
    for (std::size_t k = 0; k < std::min(inputs.size(), recipe.fingerprints.size()); ++k) {
        inputs[k]["fingerprint"] = recipe.fingerprints[k];
    }
    json["inputs"] = inputs;
    addViewAndFigure(recipe, json);
}

/// The oldest version that can hold the recipe, so that earlier releases open all that they can.
int versionFor(const Recipe& recipe)
{
    int version = recipe.morePanels.empty() ? findRow(colorMaps(), recipe.view.colors.colorMap, "color map").since : 2;
    for (const Input& input : recipe.inputs()) {
        version = std::max(version, input.source->since());
        for (const std::string& step : input.steps) {
            version = std::max(version, parsedStep(step).step().since);
        }
    }
    for (const Option& option : pictureOptions()) {
        if (!option.key.empty() && option.value.get(recipe) != option.value.get({})) {
            version = std::max(version, option.since);
        }
    }
    return version;
}

bool hasNewReading(const Json& input)
{
    const Json& source = input.at("source");
    const Json format = source.value("format", Json());
    const Json rule = source.value("duplicates", Json());
    return rule == "mean" || rule == "min" || source.contains("time") || source.contains("words") ||
           source.contains("gaps") || source.contains("dates") ||
           (format.is_string() && findRow(formats(), textOf(format), "format").since > 1);
}

/// The library's message without its "[json.exception.…]" tag.
InputError asInputError(const Json::exception& error)
{
    const std::string_view message = error.what();
    return {0, printable(message.substr(message.find(' ') + 1))};
}

/// JSON holds only UTF-8, but a file's name or a title may be any bytes. Those are stored as {"bytes": [99, 233]}.
void escapeRawBytes(Json& json)
{
    if (json.is_structured()) {
        for (Json& part : json) {
            escapeRawBytes(part);
        }
    } else if (json.dump(-1, ' ', false, Json::error_handler_t::ignore) !=
               json.dump(-1, ' ', false, Json::error_handler_t::replace)) {
        const std::string text = json;
        json = {{"bytes", std::vector<std::uint8_t>(text.begin(), text.end())}};
    }
}

void restoreRawBytes(Json& json)
{
    if (json.size() == 1 && json.contains("bytes") && json["bytes"].is_array()) {
        const std::vector<std::uint8_t> bytes = json["bytes"];
        json = std::string(bytes.begin(), bytes.end());
    }
}

Path parentOf(const Path& file)
{
    return std::filesystem::weakly_canonical(std::filesystem::absolute(file).parent_path());
}

/// Release 0.1 made the paths in a file that it wrote through a symbolic link relative to the link's folder. That
/// folder is taken if only it leads to the files.
Recipe recipeInFile(std::string_view text, const Path& path)
{
    const auto findsItsFiles = [](const Recipe& recipe) {
        std::error_code ignored;
        return std::ranges::all_of(recipe.files(),
                                   [&](const Path& file) { return std::filesystem::exists(file, ignored); }) &&
               std::ranges::all_of(recipe.commands(),
                                   [](const CommandSource& run) { return run.script().has_value(); });
    };
    const Recipe recipe = recipeFromJson(text, folderOf(path));
    const Recipe besideLink = recipeFromJson(text, parentOf(path));
    return recipe != besideLink && !findsItsFiles(recipe) && findsItsFiles(besideLink) ? besideLink : recipe;
}

/// A picture is often moved together with its data, into one folder.
void findMovedFile(Input& input, const Path& folder)
{
    const TensorFileSource* file = input.source->file();
    if (std::error_code ignored; file != nullptr && !std::filesystem::exists(file->path, ignored)) {
        if (!std::filesystem::exists(folder / file->path.filename(), ignored)) {
            throw Error(
                fmt::format("it was drawn from {}, which has been moved or deleted; put that beside the picture",
                            printable(file->path.string())));
        }
        input.source = TensorFileSource{folder / file->path.filename(), file->options};
    }
}

Recipe loadCarriedRecipe(const Path& path, const Context& context)
{
    const std::string text =
        context.host != nullptr && context.host->readCarriedRecipe ? context.host->readCarriedRecipe(path) : "";
    if (text.empty()) {
        throw UsageError("this picture carries no recipe; the generator 'image' makes a tensor of any picture");
    }
    std::vector<Recipe> panels = recipeInFile(text, path).panels();
    for (Recipe& panel : panels) {
        findMovedFile(panel.input, folderOf(path));
        if (panel.reference) {
            findMovedFile(*panel.reference, folderOf(path));
        }
    }
    return Recipe::ofPanels(std::move(panels));
}

} // namespace

Path folderOf(const Path& file)
{
    return descriptorNamedBy(file) ? std::filesystem::current_path() : parentOf(followLinks(file));
}

bool mayHoldRecipe(const Path& path)
{
    const std::string extension = lowercased(path.extension().string());
    return isRecipeName(path) || extension == ".png" || extension == ".svg";
}

std::vector<Note> notesOnChanges(const Recipe& recipe, const std::vector<std::string>& fingerprints)
{
    std::vector<Note> notes;
    for (std::size_t k = 0; k < std::min(recipe.fingerprints.size(), fingerprints.size()); ++k) {
        if (recipe.fingerprints[k] != fingerprints[k]) {
            notes.push_back(
                {Note::Topic::Values,
                 fmt::format("{} has changed since the picture was drawn",
                             printable((k == 0 ? recipe.input : recipe.reference.value_or(Input())).name()))});
        }
    }
    return notes;
}

bool isRecipeName(const Path& path)
{
    return lowercased(path.extension().string()) == ".tenscope";
}

std::string recipeToJson(const Recipe& recipe, const Path& folder)
{
    Json json{{"tenscope_recipe", 1}};
    addPanel(recipe, folder, json);
    for (const Recipe& panel : recipe.morePanels) {
        addPanel(panel, folder, json["more_panels"].emplace_back());
    }
    json["tenscope_recipe"] = std::ranges::any_of(json["inputs"], hasNewReading) ? 2 : versionFor(recipe);
    escapeRawBytes(json);
    return json.dump(2) + "\n";
}

Recipe recipeFromJson(std::string_view text, const Path& folder)
{
    const auto onValue = [](int depth, Json::parse_event_t event, Json& value) {
        if (event == Json::parse_event_t::object_end) {
            restoreRawBytes(value);
        }
        return depth < 16 ? true : throw UsageError("this is nested too deeply for a recipe");
    };
    try {
        return parseRecipe(Json::parse(text, onValue), folder);
    } catch (const Json::exception& error) {
        throw asInputError(error);
    }
}

Recipe loadRecipe(const Path& path, const Context& context)
{
    return atPlace(path.string(), [&] {
        constexpr std::size_t kMaxRecipeBytes = std::size_t{1} << 20U;
        FileSource file(path, context);
        if (!isRecipeName(path) && mayHoldRecipe(path)) {
            return loadCarriedRecipe(path, context);
        }
        const std::string_view text = file.peek(kMaxRecipeBytes + 1);
        if (text.size() > kMaxRecipeBytes) {
            throw LimitError("a recipe has at most " + formatBytes(kMaxRecipeBytes));
        }
        return recipeInFile(text, path);
    });
}

void saveRecipe(const Recipe& recipe, const Path& path)
{
    recipe.requireNotRead(path);
    atPlace(path.string(), [&] {
        if (!isRecipeName(path)) {
            throw UsageError("a recipe's name must end in .tenscope");
        }
        writeFile(path, recipeToJson(recipe, folderOf(path)));
    });
}

} // namespace tenscope
