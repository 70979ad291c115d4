#pragma once

#include "core/base/Table.h"

#include <functional>
#include <utility>

namespace CLI {
class App;
}

namespace tenscope::app {

/// Declares a command's flags. It keeps CLI11, which takes long to compile, out of the commands' files.
class Flags {
public:
    using Take = std::function<void(const std::string&)>;

    explicit Flags(CLI::App& command, std::string group = "Options") : m_command(command), m_group(std::move(group)) {}

    /// The same command, under another heading of its help.
    Flags group(std::string name) const { return Flags(m_command, std::move(name)); }

    /// What `take` throws names the flag.
    void value(const std::string& flag, const std::string& placeholder, const std::string& help,
               const Take& take) const;
    void repeated(const std::string& flag, const std::string& placeholder, const std::string& help,
                  const Take& take) const;

    /// A flag, or an argument if the name has no dash.
    void text(const std::string& name, const std::string& placeholder, const std::string& help, std::string& target,
              bool required) const;
    /// One or more arguments.
    void texts(const std::string& name, const std::string& help, std::vector<std::string>& target) const;

    void toggle(const std::string& flag, const std::string& help, bool& target) const;
    void toggle(const std::string& flag, const std::string& help, const std::function<void()>& onGiven) const;
    void addToFooter(const std::string& text) const;

    template <class Target, class Parse>
    void parsed(const std::string& flag, const std::string& placeholder, const std::string& help, Target& target,
                Parse parse) const
    {
        value(flag, placeholder, help, [&target, parse](const std::string& given) { target = parse(given); });
    }

private:
    CLI::App& m_command;
    std::string m_group;
};

/// "Help: first, second, third"
inline std::string withChoices(std::string help, const std::vector<std::string_view>& choices)
{
    for (const char* separator = ": "; const std::string_view name : choices) {
        help.append(std::exchange(separator, ", ")).append(name);
    }
    return help;
}

template <class Table>
std::string withNames(std::string help, const Table& table)
{
    return withChoices(std::move(help), namesOf(table));
}

} // namespace tenscope::app
