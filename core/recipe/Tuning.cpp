#include "core/recipe/Tuning.h"

#include "core/ops/StepText.h"
#include "core/recipe/CommandTemplate.h"
#include "core/tensor/Numbering.h"

namespace tenscope {
namespace {

template <class AnySource, class Visit>
void ifTunable(AnySource& source, const Visit& visit)
{
    std::visit(
        [&](auto& kind) {
            if constexpr (requires { kind.seed; }) {
                visit(kind);
            }
        },
        source);
}

} // namespace

std::vector<Parameter> parametersOf(const Source& source)
{
    if (const auto* made = std::get_if<GeneratorSource>(&source)) {
        return findGenerator(made->name).parameters;
    }
    const auto* run = std::get_if<CommandSource>(&source);
    return run != nullptr ? CommandTemplate(run->command).parameters() : std::vector<Parameter>();
}

Settings settingsOf(const Source& source)
{
    Settings settings;
    ifTunable(source, [&](const auto& kind) { settings = kind.settings; });
    return settings;
}

std::uint64_t seedOf(const Source& source)
{
    std::uint64_t seed = 0;
    ifTunable(source, [&](const auto& kind) { seed = kind.seed; });
    return seed;
}

Source withSettings(Source source, Settings settings)
{
    ifTunable(source, [&](auto& kind) { kind.settings = std::move(settings); });
    return source;
}

Source withSeed(Source source, std::uint64_t seed)
{
    ifTunable(source, [&](auto& kind) { kind.seed = seed; });
    return source;
}

Source withShape(Source source, const Shape& shape)
{
    ifTunable(source, [&](auto& kind) { kind.shape = shape; });
    if (auto* file = std::get_if<TensorFileSource>(&source)) {
        file->options.shape = shape;
    }
    return source;
}

Source withValue(Source source, std::string_view key, std::string_view value)
{
    if (key == "seed") {
        return withSeed(std::move(source), parseSeed(value));
    }
    const std::vector<Parameter> parameters = parametersOf(source);
    Settings settings =
        withSetting(settingsOf(source), parameters, key, storedSetting(findRow(parameters, key, "parameter"), value));
    return withSettings(std::move(source), std::move(settings));
}

std::string describeTuning(const Source& source)
{
    std::string text = "seed " + std::to_string(seedOf(source));
    const Settings settings = settingsOf(source);
    for (const Parameter& parameter : parametersOf(source)) {
        if (const auto set = settings.find(parameter.name);
            set != settings.end() && set->second != parameter.defaultText) {
            const bool isFile = parameter.type == Parameter::Type::File;
            text += ", " + parameter.name + " " +
                    (isFile ? std::filesystem::path(set->second).filename().string()
                            : shownSetting(parameter, set->second));
        }
    }
    return text;
}

std::vector<std::filesystem::path> filesBehind(const Input& input)
{
    const Source& source = input.source;
    std::vector<std::filesystem::path> files;
    for (const std::string& step : input.steps) {
        withStepFile(step, [&](const std::string& path) { return files.emplace_back(path).string(); });
    }
    if (const auto* file = std::get_if<TensorFileSource>(&source); file != nullptr && file->path != "-") {
        files.push_back(file->path);
    }
    if (const auto* run = std::get_if<CommandSource>(&source)) {
        if (const auto script = run->script()) {
            files.push_back(*script);
        }
    }
    Settings settings = settingsOf(source);
    for (const Parameter& parameter : parametersOf(source)) {
        if (parameter.type == Parameter::Type::File && !settings[parameter.name].empty()) {
            files.emplace_back(settings[parameter.name]);
        }
    }
    return files;
}

} // namespace tenscope
