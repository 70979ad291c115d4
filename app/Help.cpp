#include "app/Help.h"

#include <fmt/format.h>

#include <algorithm>
#include <string_view>

namespace tenscope::app {
namespace {

std::string asRoff(std::string_view text)
{
    std::string result = "\\&";
    for (const char letter : text) {
        switch (letter) {
        case '-': result += "\\-"; break;
        case '\'': result += "\\(aq"; break;
        case '\\': result += "\\e"; break;
        default: result += letter;
        }
    }
    return result;
}

std::string synopsisOf(const CommandHelp& command)
{
    std::string arguments;
    for (const CommandHelp::Flag& flag : command.flags) {
        if (!flag.name.starts_with('-')) {
            arguments += fmt::format(
                command.name.empty() ? fmt::runtime(" [\\fI{}\\fR]...") : fmt::runtime(" \\fI{}\\fR"), flag.name);
        }
    }
    return fmt::format(".B tenscope {}\n[\\fIOPTIONS\\fR]{}\n.br\n", command.name, arguments);
}

std::string sectionOn(const CommandHelp& command)
{
    std::string text = fmt::format(".SS tenscope {}\n{}\n", command.name, asRoff(command.help));
    for (const CommandHelp::Flag& flag : command.flags) {
        text += fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}\n", asRoff(flag.name), asRoff(flag.placeholder),
                            asRoff(flag.help));
    }
    return text;
}

} // namespace

std::string helpText(const CommandHelp& command, const std::vector<CommandHelp>& commands)
{
    const auto line = [](const std::string& name, const std::string& help) {
        return fmt::format("  {:<28}{}{}\n", name, name.size() < 28 ? "" : "\n" + std::string(30, ' '), help);
    };
    std::string arguments;
    std::vector<std::pair<std::string, std::string>> sections{{"Arguments", ""}};
    for (const CommandHelp::Flag& flag : command.flags) {
        const bool isArgument = !flag.name.starts_with('-');
        arguments += isArgument ? " " + flag.name + (flag.placeholder == "..." ? "..." : "") : "";
        const auto known =
            isArgument ? sections.begin()
                       : std::ranges::find(sections, flag.group, [](const auto& section) { return section.first; });
        (known != sections.end() ? *known : sections.emplace_back(flag.group, "")).second +=
            line(flag.name + " " + flag.placeholder, flag.help);
    }
    std::string text = fmt::format("{}\nUsage: tenscope {}\n", command.help,
                                   commands.empty() ? command.name + " [OPTIONS]" + arguments
                                                    : "[OPTIONS] [SOURCE...], or tenscope COMMAND ...");
    text += commands.empty() ? "" : "\nSubcommands:\n";
    for (const CommandHelp& other : commands) {
        text += line(other.name, other.help);
    }
    for (const auto& [heading, lines] : sections) {
        text += fmt::format("\n{}:\n{}", heading, lines);
    }
    return text + "\n" + command.footer + "\n";
}

std::string manPage(const std::vector<CommandHelp>& commands)
{
    std::string synopses;
    std::string sections;
    for (const CommandHelp& command : commands) {
        synopses += synopsisOf(command);
        sections += sectionOn(command);
    }
    return fmt::format(R"(.TH TENSCOPE 1 "" "Tenscope {}" "User Commands"
.SH NAME
tenscope \- view, compare, convert and generate sparse tensors
.SH SYNOPSIS
{}.SH DESCRIPTION
Only the first form needs a display.
Modes and indices count from 1, and ranges include both ends.
A command's \fB\-\-help\fR also lists the steps, or the generators and their parameters.
.SH COMMANDS
{}.SH EXIT STATUS
0 when done, 1 if \fBcheck\fR or \fBdiff\fR found something, and 2 for trouble.
.SH FILES
.TP
.I ~/.config/tenscope/tenscope.conf
The window's layout, preferences and recent files.
.SH SEE ALSO
The manual: F1 in the window, or \fIshare/doc/tenscope\fR.
)",
                       TENSCOPE_VERSION, synopses, sections);
}

} // namespace tenscope::app
