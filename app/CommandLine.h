#pragma once

#include <stop_token>

namespace tenscope::app {

/// Parses the flags and runs the command. Returns the exit status, 0 or 1, or throws an Error for trouble.
int runCommandLine(int argc, const char* const* argv, const std::stop_token& stop);

} // namespace tenscope::app
