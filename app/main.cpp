#include "app/CommandLine.h"
#include "app/Console.h"

#include <csignal>

#include <unistd.h>

namespace {

std::stop_source interruption;
volatile std::sig_atomic_t interruptedBy = 0;

/// Lets the work unwind, which removes half-written files and ends a running command. No stop callbacks are
/// registered, so the request only sets an atomic flag. The alarm ends work that does not listen.
void interrupt(int signal)
{
    interruptedBy = signal;
    interruption.request_stop();
    alarm(3);
}

} // namespace

int main(int argc, char** argv)
{
    constexpr int kTrouble = 2;
    // Past `ulimit -f`, a write should fail like any other, and not end the program before it can tidy up.
    std::signal(SIGXFSZ, SIG_IGN);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        if (std::signal(signal, interrupt) == SIG_IGN) {
            std::signal(signal, SIG_IGN);
        }
    }
    int status = kTrouble;
    try {
        status = tenscope::app::runCommandLine(argc, argv, interruption.get_token());
    } catch (const tenscope::Cancelled&) {
        status = kTrouble;
    } catch (const tenscope::Error& error) {
        tenscope::app::printTrouble(error.what(), error.details());
    } catch (const std::bad_alloc&) {
        tenscope::app::printTrouble("out of memory");
    } catch (const std::exception& error) {
        tenscope::app::printTrouble(error.what());
    }
    if (interruptedBy != 0) {
        std::signal(interruptedBy, SIG_DFL);
        std::raise(interruptedBy);
    }
    return status;
}
