#pragma once

#include <string>
#include <vector>

namespace tenscope::app {

/// What --help says of a command. The window's has no name.
struct CommandHelp {
    struct Flag {
        std::string name;
        std::string placeholder;
        std::string help;
        /// The heading under which --help lists it.
        std::string group;
    };

    std::string name;
    std::string help;
    /// With the arguments, whose names have no dash.
    std::vector<Flag> flags;
    std::string footer;
};

/// The text of --help. `commands` are listed if there are any. Shell completion reads it.
std::string helpText(const CommandHelp& command, const std::vector<CommandHelp>& commands);

/// tenscope(1), in roff.
std::string manPage(const std::vector<CommandHelp>& commands);

} // namespace tenscope::app
