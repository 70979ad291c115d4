#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>

namespace tenscope {

/// Something that a generator or a step can be told. Its form, its help and its validation come from this.
struct Parameter {
    enum class Type : std::uint8_t {
        Integer,
        Real,
        Text, ///< Interpreted by its owner, such as a list of modes.
    };
    struct Bounds {
        double low = 0;
        double high = 0;
    };

    std::string_view name;
    std::string_view help;
    Type type = Type::Text;
    double defaultValue = 0;
    Bounds allowed = {};
    /// What a slider spans. Typing reaches all that is allowed.
    Bounds usual = {};

    /// Throws a UsageError unless the text is a number of the right type within `allowed`.
    double parse(std::string_view text) const;
};

/// Values by parameter name, as a user would type them.
using Settings = std::map<std::string, std::string, std::less<>>;

/// Settings that were checked against their parameters and completed with the defaults.
class Arguments {
public:
    Arguments(std::span<const Parameter> parameters, const Settings& settings);

    double number(std::string_view name) const;
    const std::string& text(std::string_view name) const;

private:
    Settings m_values;
};

} // namespace tenscope
