#pragma once

#include <stop_token>

namespace tenscope::app {

/// Parses the flags and runs the command. Throws an Error for trouble.
void runCommandLine(int argc, const char* const* argv, const std::stop_token& stop);

} // namespace tenscope::app
