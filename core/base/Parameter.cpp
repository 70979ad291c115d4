#include "core/base/Parameter.h"

#include "core/base/Table.h"

#include <fmt/format.h>

#include <cmath>

namespace tenscope {

std::string Parameter::checked(std::string_view text) const
{
    if (type == Type::Choice) {
        std::string choice = lowercased(trimmed(text));
        if (std::ranges::find(choices, choice) == choices.end()) {
            throw UsageError(unknownName(name, text, {choices.begin(), choices.end()}));
        }
        return choice;
    }
    if (!isNumber()) {
        return std::string(text);
    }
    const auto value = parseReal(trimmed(text));
    const bool whole = type == Type::Integer;
    if (!value || std::isnan(*value) || *value < allowed.low || *value > allowed.high ||
        (whole && std::trunc(*value) != *value)) {
        throw UsageError(fmt::format("{} must be a {} from {} to {}, not {}", name, whole ? "whole number" : "number",
                                     formatRounded(allowed.low, 6), formatRounded(allowed.high, 6), inQuotes(text)));
    }
    return formatExact(*value);
}

Arguments::Arguments(std::span<const Parameter> parameters, const Settings& settings)
{
    for (const auto& [name, value] : settings) {
        const Parameter& parameter = findRow(parameters, name, "parameter");
        m_values[parameter.name] = parameter.checked(value);
    }
    const Settings given = m_values;
    for (const Parameter& parameter : parameters) {
        const bool overruled = given.contains(parameter.rival);
        const bool applicable = applies(parameter, parameters, given);
        if (given.contains(parameter.name) && (overruled || !applicable)) {
            throw UsageError(overruled ? fmt::format("set either {} or {}", parameter.name, parameter.rival)
                                       : fmt::format("{} applies only with {}", parameter.name, parameter.onlyWith));
        }
        if (applicable && !overruled && (!parameter.isNumber() || !parameter.defaultText.empty())) {
            m_values.emplace(parameter.name, parameter.defaultText);
        }
    }
}

double Arguments::number(std::string_view name) const
{
    return parseReal(text(name)).value_or(NAN);
}

const std::string& Arguments::text(std::string_view name) const
{
    return m_values.at(std::string(name));
}

bool applies(const Parameter& parameter, std::span<const Parameter> parameters, const Settings& settings)
{
    if (parameter.onlyWith.empty()) {
        return true;
    }
    const auto condition = split(parameter.onlyWith, "=");
    const auto set = settings.find(condition[0]);
    return (set != settings.end() ? set->second : findRow(parameters, condition[0], "parameter").defaultText) ==
           condition[1];
}

Settings withSetting(Settings settings, std::span<const Parameter> parameters, std::string_view name,
                     std::string_view value)
{
    const Parameter& changed = findRow(parameters, name, "parameter");
    settings[changed.name] = changed.checked(value);
    settings.erase(changed.rival);
    for (const Parameter& parameter : parameters) {
        if (!applies(parameter, parameters, settings)) {
            settings.erase(parameter.name);
        }
    }
    return settings;
}

} // namespace tenscope
