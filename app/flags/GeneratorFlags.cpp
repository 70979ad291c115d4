#include "app/flags/GeneratorFlags.h"

#include "core/recipe/Recipe.h"
#include "core/recipe/RecipeFile.h"
#include "core/tensor/Numbering.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace tenscope::app {
namespace {

std::string describeParameters(std::span<const Parameter> parameters)
{
    std::string text;
    for (const Parameter& parameter : parameters) {
        text += fmt::format("\n    {:<26}{}", parameter.name + "=" + parameter.defaultText, parameter.help);
        text += parameter.choices.empty() ? "" : fmt::format(": {}", fmt::join(parameter.choices, ", "));
        text += parameter.onlyWith.empty() ? "" : fmt::format(" (with {})", parameter.onlyWith);
    }
    return text;
}

/// The parameters that choose the values are the same for most generators, and are listed once.
std::string generatorHelp()
{
    std::string text = "Generators:";
    std::span<const Parameter> values;
    for (const Generator& generator : generators()) {
        const auto shared = std::ranges::find(generator.parameters, "values", &Parameter::name);
        values = shared != generator.parameters.end() ? std::span(shared, generator.parameters.end()) : values;
        text += fmt::format("\n  {:<28}{}{}", generator.name, generator.help,
                            describeParameters({generator.parameters.begin(), shared}));
        for (const Generator::Preset& preset : generator.presets) {
            text += fmt::format("\n    --preset {}", preset.name);
        }
    }
    return text + "\n  All that have no values of their own:" + describeParameters(values);
}

} // namespace

void GeneratorFlags::declare(const Flags& flags)
{
    flags.text("NAME", " ", m_recipes ? "The generator, or a recipe that holds one" : "The generator", m_name, false);
    flags.text("--command", "'PROGRAM ...'", "Your own, with places like {seed}, {shape}, {out} and {density=0.01:0:1}",
               m_command, false);
    flags.text("--shape", "SHAPE",
               "Like 20x20x43, Nx64xN, random:4, or nxn for a command's {n} (default: the generator's own)", m_shape,
               false);
    flags.parsed("--seed", "N", "0 or more (default: 1)", m_seed, parseSeed);
    flags.repeated("--set", "KEY=VALUE", "Set a parameter or a symbol of the shape; repeat it for several",
                   [this](const std::string& text) {
                       const std::size_t equals = text.find('=');
                       if (equals == std::string::npos) {
                           throw UsageError(fmt::format("write {} as KEY=VALUE", inQuotes(text)));
                       }
                       m_settings[std::string(trimmed(std::string_view(text).substr(0, equals)))] =
                           text.substr(equals + 1);
                   });
    flags.text("--preset", "NAME", "Start from these settings", m_preset, false);
    flags.addToFooter(generatorHelp());
    declareSteps(flags, m_steps);

    const Flags random = flags.group("Random shapes");
    const auto add = [&](const std::string& flag, const std::string& placeholder, const std::string& help,
                         const Flags::Take& take) {
        random.value(flag, placeholder, help, [this, take](const std::string& text) {
            m_hasRandomFlags = true;
            take(text);
        });
    };
    add("--min", "SIZES", "The least size: one, or one per mode",
        [this](const std::string& text) { m_random.min = Shape::parse(text).sizes(); });
    add("--max", "SIZES", "The greatest size, likewise",
        [this](const std::string& text) { m_random.max = Shape::parse(text).sizes(); });
    add("--cells", "N", "Without --max: the most cells (default: 2^29)", [this](const std::string& text) {
        m_random.cells =
            parseReal(Parameter{"it", "", Parameter::Type::Integer, "", {1, 1e300}}.checked(text)).value_or(1);
    });
    add("--slope", "-1|0|1", "Whether the bounds then fall or rise from mode to mode", [this](const std::string& text) {
        m_random.slope = std::stoi(Parameter{"it", "", Parameter::Type::Integer, "", {-1, 1}}.checked(text));
    });
}

void GeneratorFlags::declareRecipes(const Flags& flags)
{
    m_recipes.emplace().declareAllowance(flags);
}

Recipe GeneratorFlags::otherRecipe(const std::string& name, const Context& context) const
{
    return m_recipes.value_or(SourceFlags()).allowedRecipeFor(name, context);
}

Recipe GeneratorFlags::baseRecipe(const Context& context) const
{
    if (m_name.empty() == m_command.empty()) {
        throw UsageError(withNames("give either --command or a generator's name", generators()));
    }
    Recipe recipe;
    if (m_recipes && mayHoldRecipe(m_name)) {
        recipe = otherRecipe(m_name, context);
        recipe = {recipe.input, recipe.view, recipe.figure};
        if (!recipe.input.source.isTunable()) {
            throw UsageError(printable(m_name) +
                             ": the recipe reads a file, and has neither a generator nor a command");
        }
    } else if (m_name.empty()) {
        recipe.input.source = CommandSource{m_command, std::filesystem::current_path()};
    } else {
        const Generator& generator = findGenerator(m_name);
        recipe.input.source = GeneratorSource{std::string(generator.name), generator.defaultShape};
    }
    const Tuning tuning = recipe.input.source.tuning();
    if (!m_preset.empty() && recipe.input.source->command() != nullptr) {
        throw UsageError("a command has no presets");
    }
    const bool suggested =
        m_preset.empty() && std::ranges::count(tuning.presets, m_suggestedPreset, &Generator::Preset::name) > 0;
    const std::string& preset = suggested ? m_suggestedPreset : m_preset;
    recipe.input.source = recipe.input.source->tuned(
        preset.empty() ? tuning.settings : findRow(tuning.presets, preset, "preset").settings,
        m_seed.value_or(tuning.seed));
    recipe.input.steps.insert(recipe.input.steps.end(), m_steps.begin(), m_steps.end());
    return recipe;
}

Sweep GeneratorFlags::plan(std::vector<SweepAxis> axes, const Context& context) const
{
    Sweep sweep{{}, std::move(axes)};
    Recipe base = baseRecipe(context);
    if (const CommandSource* command = base.input.source->command();
        command != nullptr && command->shapeWouldFollow(m_shape)) {
        base.input.source = command->withTypedShape(m_shape);
    } else if (!m_shape.empty()) {
        sweep.shape = atPlace("--shape", [&] { return ShapePattern(m_shape, m_random); });
    }
    if (m_hasRandomFlags && !(sweep.shape && sweep.shape->isRandom())) {
        throw UsageError("--min, --max, --cells and --slope go with a shape like random:4");
    }
    const bool isRecipe = m_recipes && mayHoldRecipe(m_name);
    Source source = base.input.source;
    Settings settings = source.tuning().settings;
    const std::vector<Parameter> parameters = source.tuning().parameters;
    for (const auto& [key, value] : m_settings) {
        if (sweep.shape && sweep.shape->hasSymbol(key)) {
            sweep.sizes[key] = value;
        } else {
            const Parameter& parameter = findRow(parameters, key, "parameter");
            settings = isRecipe ? withSetting(settings, parameters, parameter.name, storedSetting(parameter, value))
                                : settings;
            settings[parameter.name] = storedSetting(parameter, value);
        }
    }
    const Arguments arguments(parameters, settings);
    source = source.withSettings(settings);
    if (!m_name.empty() && !isRecipe && !sweep.shape && findGenerator(m_name).naturalShape != nullptr) {
        source = source->withShape(findGenerator(m_name).naturalShape(arguments, context));
    }
    sweep.recipe.input = {source, base.input.steps};
    sweep.recipe = Recipe::of({sweep.sourceOf(0), base.input.steps});
    if (isRecipe && m_steps.empty()) {
        sweep.recipe.view = base.view;
        sweep.recipe.view.viewport.reset();
    }
    return sweep;
}

} // namespace tenscope::app
