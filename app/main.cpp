#include "app/CommandLine.h"
#include "app/Console.h"

#include <csignal>

int main(int argc, char** argv)
{
    constexpr int kTrouble = 2;
    // Past `ulimit -f`, a write should fail like any other, and not end the program before it can tidy up.
    (void)std::signal(SIGXFSZ, SIG_IGN);
    try {
        tenscope::app::runCommandLine(argc, argv);
        return 0;
    } catch (const std::bad_alloc&) {
        tenscope::app::printTrouble("out of memory");
    } catch (const std::exception& error) {
        tenscope::app::printTrouble(error.what());
    }
    return kTrouble;
}
