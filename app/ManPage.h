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
    };

    std::string name;
    std::string help;
    /// With the arguments, whose names have no dash.
    std::vector<Flag> flags;
};

/// tenscope(1), in roff.
std::string manPage(const std::vector<CommandHelp>& commands);

} // namespace tenscope::app
