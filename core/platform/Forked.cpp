#include "core/platform/Forked.h"

#include <cerrno>
#include <chrono>
#include <csignal>
#include <memory>
#include <thread>

#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace tenscope {
namespace {

/// The last of the shared numbers becomes 1 when the others are complete.
[[noreturn]] void runAsChild(pid_t parent, std::span<std::uint32_t> shared,
                             const std::function<void(std::span<std::uint32_t>)>& work)
{
    // It must not outlive a parent that is killed, nor keep the parent's pipes and sockets open.
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    closefrom(0);
    try {
        if (getppid() == parent) {
            work(shared.first(shared.size() - 1));
            shared.back() = 1;
        }
    } catch (...) {
        _exit(1);
    }
    _exit(0);
}

} // namespace

std::vector<std::uint32_t> runForked(std::string_view name, std::size_t count,
                                     const std::function<void(std::span<std::uint32_t>)>& work, const Context& context)
{
    const std::size_t bytes = (count + 1) * sizeof(std::uint32_t);
    void* address = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (address == MAP_FAILED) {
        throw FileError("get memory for " + std::string(name), errno);
    }
    const std::shared_ptr<void> mapping(address, [bytes](void* start) { munmap(start, bytes); });
    const std::span shared(static_cast<std::uint32_t*>(address), count + 1);

    const pid_t parent = getpid();
    const pid_t child = fork();
    if (child < 0) {
        throw FileError("start a process for " + std::string(name), errno);
    }
    if (child == 0) {
        runAsChild(parent, shared, work);
    }
    while (waitpid(child, nullptr, WNOHANG) == 0) {
        if (context.stop.stop_requested()) {
            kill(child, SIGKILL);
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    context.checkpoint();
    if (shared.back() == 0) {
        throw LimitError(std::string(name) + " has failed, probably for lack of memory");
    }
    return {shared.begin(), shared.end() - 1};
}

} // namespace tenscope
