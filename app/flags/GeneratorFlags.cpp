#include "app/flags/GeneratorFlags.h"

#include "app/flags/SourceFlags.h"
#include "core/recipe/Recipe.h"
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
    flags.text("NAME", " ", "The generator", m_name, false);
    flags.text("--command", "'PROGRAM ...'", "Your own, with places like {seed}, {out} and {density=0.01:0:1}",
               m_command, false);
    flags.text("--shape", "SHAPE", "Like 20x20x43, Nx64xN or random:4 (default: the generator's own)", m_shape, false);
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

Source GeneratorFlags::baseSource() const
{
    if (m_name.empty() == m_command.empty()) {
        throw UsageError(withNames("give either --command or a generator's name", generators()));
    }
    if (m_name.empty()) {
        if (!m_preset.empty()) {
            throw UsageError("a command has no presets");
        }
        return CommandSource{m_command, std::filesystem::current_path(), m_seed};
    }
    const Generator& generator = findGenerator(m_name);
    const bool suggested =
        m_preset.empty() && std::ranges::count(generator.presets, m_suggestedPreset, &Generator::Preset::name) > 0;
    const std::string& preset = suggested ? m_suggestedPreset : m_preset;
    return GeneratorSource{std::string(generator.name), generator.defaultShape, m_seed,
                           preset.empty() ? Settings() : findRow(generator.presets, preset, "preset").settings};
}

Sweep GeneratorFlags::plan(std::vector<SweepAxis> axes, const Context& context) const
{
    Sweep sweep{{}, std::move(axes)};
    if (!m_shape.empty()) {
        sweep.shape = atPlace("--shape", [&] { return ShapePattern(m_shape, m_random); });
    }
    if (m_hasRandomFlags && !(sweep.shape && sweep.shape->isRandom())) {
        throw UsageError("--min, --max, --cells and --slope go with a shape like random:4");
    }
    Source source = baseSource();
    Settings settings = source.tuning().settings;
    const std::vector<Parameter> parameters = source.tuning().parameters;
    for (const auto& [key, value] : m_settings) {
        if (sweep.shape && sweep.shape->hasSymbol(key)) {
            sweep.sizes[key] = value;
        } else {
            const Parameter& parameter = findRow(parameters, key, "parameter");
            settings[parameter.name] = storedSetting(parameter, value);
        }
    }
    const Arguments arguments(parameters, settings);
    source = source.withSettings(settings);
    if (!m_name.empty() && !sweep.shape && findGenerator(m_name).naturalShape != nullptr) {
        source = source->withShape(findGenerator(m_name).naturalShape(arguments, context));
    }
    sweep.recipe.input = {source, m_steps};
    sweep.recipe = Recipe::of({sweep.sourceOf(0), m_steps});
    return sweep;
}

} // namespace tenscope::app
