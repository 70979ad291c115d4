#include "app/ManPage.h"

#include <fmt/format.h>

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
