#include "app/Help.h"

#include "core/generate/Generators.h"
#include "core/io/Formats.h"
#include "core/ops/Steps.h"

#include <fmt/core.h>

namespace tenscope::app {

std::string readingHelp()
{
    std::string text = "Formats, each also gzipped:\n";
    for (const Format& format : formats()) {
        text += fmt::format("  {:<28}{}\n", format.name, format.help);
    }
    text += "\nSteps:\n";
    for (const Step& step : steps()) {
        text += fmt::format("  {:<28}{}\n", step.usage(), step.help);
    }
    return text + "\nModes and indices count from 1. Exit status: 0 done, 2 trouble.";
}

std::string generatorHelp()
{
    std::string text = "Generators:";
    for (const Generator& generator : generators()) {
        text += fmt::format("\n  {:<28}{}", generator.name, generator.help);
        for (const Parameter& parameter : generator.parameters) {
            const std::string setting = fmt::format("{}={}", parameter.name, formatExact(parameter.defaultValue));
            text += fmt::format("\n    {:<26}{}", setting, parameter.help);
        }
    }
    return text;
}

} // namespace tenscope::app
