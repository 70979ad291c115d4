#include "core/platform/Terminal.h"

#include <csignal>

#include <sys/ioctl.h>
#include <unistd.h>

namespace tenscope {
namespace {

std::stop_source interruption;
volatile std::sig_atomic_t interruptedBy = 0;

/// No stop callbacks are registered, so the request only sets an atomic flag, which is safe in a signal handler.
void interrupt(int signal)
{
    interruptedBy = signal;
    interruption.request_stop();
    alarm(3);
}

} // namespace

bool isOutputTerminal()
{
    return isatty(STDOUT_FILENO) != 0;
}

bool isErrorOutputTerminal()
{
    return isatty(STDERR_FILENO) != 0;
}

std::optional<TerminalSize> outputTerminalSize()
{
    winsize size{};
    const bool isKnown = ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0;
    return isKnown ? std::optional(TerminalSize{size.ws_col, size.ws_row}) : std::nullopt;
}

std::stop_token catchInterruptions()
{
    // Past `ulimit -f`, a write should fail like any other, and not end the program before it can tidy up.
    std::signal(SIGXFSZ, SIG_IGN);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        if (std::signal(signal, interrupt) == SIG_IGN) {
            std::signal(signal, SIG_IGN);
        }
    }
    return interruption.get_token();
}

void endIfInterrupted()
{
    if (interruptedBy != 0) {
        std::signal(interruptedBy, SIG_DFL);
        std::raise(interruptedBy);
    }
}

} // namespace tenscope
