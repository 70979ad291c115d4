#pragma once

#include <string>

// The parts of --help that come from the tables.
namespace tenscope::app {

/// The formats and the steps.
std::string readingHelp();

/// The generators with their parameters.
std::string generatorHelp();

} // namespace tenscope::app
