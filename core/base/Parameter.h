#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tenscope {

/// Values by parameter name, as a user would type them.
using Settings = std::map<std::string, std::string, std::less<>>;

/// Something that a generator or a step can be told. Its form, its help and its validation come from this.
struct Parameter {
    enum class Type : std::uint8_t {
        Integer,
        Real,
        Choice,
        File,
        Text, ///< Interpreted by its owner, such as a list of modes.
    };
    struct Bounds {
        double low = 0;
        double high = 0;

        bool operator==(const Bounds&) const = default;
    };

    std::string name;
    std::string help;
    Type type = Type::Text;
    /// Empty for a number that may stay unset.
    std::string defaultText = {};
    Bounds allowed = {};
    /// What a slider spans, logarithmically if that is three decades or more. Typing reaches all that is allowed.
    Bounds usual = {};
    std::vector<std::string> choices = {};
    /// It applies only while an earlier parameter has a value, as in "values=normal".
    std::string onlyWith = {};
    /// The name of a parameter that says the same in another way, so that only one of the two may be set.
    std::string rival = {};
    /// It is a mode's number. Settings count it from 1, whatever the user's numbering.
    bool isMode = false;

    bool isNumber() const { return type == Type::Integer || type == Type::Real; }

    /// The text in its standard spelling. Throws a UsageError if the parameter cannot take it.
    std::string checked(std::string_view text) const;

    bool operator==(const Parameter&) const = default;
};

/// Settings that were checked against their parameters and completed with the defaults.
class Arguments {
public:
    Arguments(std::span<const Parameter> parameters, const Settings& settings);

    /// False for what is unset or does not apply.
    bool has(std::string_view name) const { return m_values.contains(name); }
    double number(std::string_view name) const;
    std::uint64_t whole(std::string_view name) const { return static_cast<std::uint64_t>(number(name)); }
    const std::string& text(std::string_view name) const;
    const Settings& all() const { return m_values; }

private:
    Settings m_values;
};

/// Whether a parameter applies under these settings.
bool applies(const Parameter& parameter, std::span<const Parameter> parameters, const Settings& settings);

/// The settings with one changed, and without those that this overrules or leaves with nothing to do.
Settings withSetting(Settings settings, std::span<const Parameter> parameters, std::string_view name,
                     std::string_view value);

} // namespace tenscope
