#pragma once

namespace tenscope::app {

/// Parses the flags and runs the command. Throws an Error for trouble.
void runCommandLine(int argc, const char* const* argv);

} // namespace tenscope::app
