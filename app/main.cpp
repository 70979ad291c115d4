#include "app/CommandLine.h"
#include "app/Console.h"
#include "core/platform/Terminal.h"

int main(int argc, char** argv)
{
    constexpr int kTrouble = 2;
    int status = kTrouble;
    try {
        status = tenscope::app::runCommandLine(argc, argv, tenscope::catchInterruptions());
    } catch (const tenscope::Cancelled&) {
        status = kTrouble;
    } catch (const tenscope::Error& error) {
        tenscope::app::printTrouble(error.what(), error.details());
    } catch (const std::bad_alloc&) {
        tenscope::app::printTrouble("out of memory");
    } catch (const std::exception& error) {
        tenscope::app::printTrouble(error.what());
    }
    tenscope::endIfInterrupted();
    return status;
}
