#include "core/base/Parameter.h"

#include "core/base/Table.h"

#include <fmt/core.h>

#include <cmath>

namespace tenscope {

double Parameter::parse(std::string_view text) const
{
    const auto value = parseReal(trimmed(text));
    const bool whole = type == Type::Integer;
    if (!value || std::isnan(*value) || *value < allowed.low || *value > allowed.high ||
        (whole && std::trunc(*value) != *value)) {
        throw UsageError(fmt::format("{} must be a {} from {} to {}, not {}", name, whole ? "whole number" : "number",
                                     formatRounded(allowed.low, 6), formatRounded(allowed.high, 6), inQuotes(text)));
    }
    return *value;
}

Arguments::Arguments(std::span<const Parameter> parameters, const Settings& settings)
{
    for (const auto& [name, value] : settings) {
        const Parameter& parameter = findRow(parameters, name, "parameter");
        m_values[std::string(parameter.name)] =
            parameter.type == Parameter::Type::Text ? value : formatExact(parameter.parse(value));
    }
    for (const Parameter& parameter : parameters) {
        m_values.emplace(parameter.name,
                         parameter.type == Parameter::Type::Text ? "" : formatExact(parameter.defaultValue));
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

} // namespace tenscope
