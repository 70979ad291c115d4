#pragma once

#include <optional>
#include <stop_token>

namespace tenscope {

// The terminal that the program was started from: its size, and the signals that end the program.

bool isOutputTerminal();
bool isErrorOutputTerminal();

struct TerminalSize {
    int columns;
    int rows;
};

/// The size of the terminal at standard output; unset if there is none.
std::optional<TerminalSize> outputTerminalSize();

/// From now on, Ctrl+C and the like stop the returned token instead of ending the program at once. The work can then
/// unwind, which removes half-written files and ends a running command. After three seconds, the program ends anyway.
std::stop_token catchInterruptions();

/// If a signal has stopped that token, ends the program by the same signal, as a shell expects.
void endIfInterrupted();

} // namespace tenscope
