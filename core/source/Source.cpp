#include "core/source/Source.h"

#include "core/base/Table.h"
#include "core/source/JsonFields.h"
#include "core/source/SourceKinds.h"
#include "core/source/TensorFileSource.h"
#include "core/tensor/Numbering.h"

namespace tenscope {
namespace {

/// Applies `convert` to each setting that names a file.
template <class Convert>
Settings withConvertedFiles(const std::vector<Parameter>& parameters, const Settings& settings, const Convert& convert)
{
    Settings all = Arguments(parameters, settings).all();
    for (auto& [name, value] : all) {
        if (findRow(parameters, name, "parameter").type == Parameter::Type::File && !value.empty()) {
            value = convert(value);
        }
    }
    return all;
}

} // namespace

Source SourceKind::tuned(const Settings& /*settings*/, std::uint64_t /*seed*/) const
{
    return Source(shared_from_this());
}

Source::Source() : Source(TensorFileSource()) {}

Source Source::fromJson(const Json& json, const std::filesystem::path& folder)
{
    // Each kind is known by a key that only it has.
    static constexpr auto kKinds = std::to_array<Named<decltype(&fileFromJson)>>(
        {{"file", fileFromJson}, {"command", commandFromJson}, {"generator", generatorFromJson}});
    for (const auto& [key, read] : kKinds) {
        if (json.contains(key)) {
            return read(json, folder);
        }
    }
    throw UsageError("a source needs one of the keys file, generator and command");
}

Source Source::withValue(std::string_view key, std::string_view value) const
{
    if (key == "seed") {
        return withSeed(parseSeed(value));
    }
    const Tuning now = tuning();
    return withSettings(withSetting(now.settings, now.parameters, key,
                                    storedSetting(findRow(now.parameters, key, "parameter"), value)));
}

std::string Source::describeTuning() const
{
    const Tuning now = tuning();
    std::string text = isTunable() ? "seed " + std::to_string(now.seed) : "";
    for (const Parameter& parameter : now.parameters) {
        if (const auto set = now.settings.find(parameter.name);
            set != now.settings.end() && set->second != parameter.defaultText) {
            const bool isFile = parameter.type == Parameter::Type::File;
            text += ", " + parameter.name + " " +
                    (isFile ? std::filesystem::path(set->second).filename().string()
                            : shownSetting(parameter, set->second));
        }
    }
    return text;
}

std::string Source::title() const
{
    const std::optional<Shape> shape = tuning().shape;
    return m_kind->name() + (m_kind->part().empty() ? "" : ": " + m_kind->part()) +
           (shape ? " " + shape->toString(" × ") : "") + (isTunable() ? ", " + describeTuning() : "");
}

Json withTuningJson(Json json, const Tuning& tuning, const std::filesystem::path& folder)
{
    json["seed"] = tuning.seed;
    json["parameters"] = withConvertedFiles(tuning.parameters, tuning.settings,
                                            [&](const std::string& path) { return relativeTo(folder, path); });
    return json;
}

Source tunedAsInJson(const Source& source, const Json& json, const std::filesystem::path& folder)
{
    Settings settings;
    const Json given = json.value("parameters", Json::object());
    for (const auto& [name, value] : given.items()) {
        settings[name] = textOf(value);
    }
    return source->tuned(withConvertedFiles(source.tuning().parameters, settings,
                                            [&](const std::string& path) { return resolvedIn(folder, path).string(); }),
                         parseSeed(textOf(json.value("seed", Json(1)))));
}

std::vector<std::filesystem::path> filesIn(const Tuning& tuning)
{
    std::vector<std::filesystem::path> files;
    for (const Parameter& parameter : tuning.parameters) {
        if (const auto set = tuning.settings.find(parameter.name);
            parameter.type == Parameter::Type::File && set != tuning.settings.end() && !set->second.empty()) {
            files.emplace_back(set->second);
        }
    }
    return files;
}

std::optional<Shape> shapeInJson(const Json& json)
{
    const Json sizes = json.value("shape", Json());
    return sizes.is_null() ? std::nullopt : std::optional(Shape::parse(listOf(sizes)));
}

Json shapeAsJson(const std::optional<Shape>& shape)
{
    return shape ? Json(shape->sizes()) : Json();
}

} // namespace tenscope
