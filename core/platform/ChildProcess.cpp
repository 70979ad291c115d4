#include "core/platform/ChildProcess.h"

#include "core/base/Text.h"

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <system_error>
#include <utility>

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace tenscope {

TemporaryFolder::TemporaryFolder()
{
    std::string name = (std::filesystem::temp_directory_path() / "tenscope-XXXXXX").string();
    if (mkdtemp(name.data()) == nullptr) {
        throw FileError("make a temporary folder", errno);
    }
    m_path = name;
}

TemporaryFolder::~TemporaryFolder()
{
    std::error_code ignored;
    std::filesystem::remove_all(m_path, ignored);
}

std::filesystem::path ownProgram()
{
    std::error_code ignored;
    return std::filesystem::read_symlink("/proc/self/exe", ignored);
}

bool isRunning(int process)
{
    // One that has ended but was not reaped has no program any more.
    std::error_code error;
    return !std::filesystem::read_symlink("/proc/" + std::to_string(process) + "/exe", error).empty();
}

ChildProcess::Pipe::Pipe()
{
    if (pipe2(ends.data(), O_CLOEXEC) != 0) {
        throw FileError("make a pipe", errno);
    }
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
}

ChildProcess::Pipe::~Pipe()
{
    close(ends[0]);
    close(ends[1]);
}

ChildProcess::ChildProcess(const std::vector<std::string>& words, const std::filesystem::path& directory)
{
    fcntl(m_output.ends[0], F_SETPIPE_SZ, 1 << 20); // Fewer switches between the program and us.
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, m_output.ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, m_errors.ends[1], STDERR_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addchdir_np(&actions, (directory / ".").c_str());

    // In a process group of its own, one signal reaches all that it has started. It inherits no ignored signals.
    sigset_t signals;
    sigfillset(&signals);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &signals);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);

    std::vector<char*> arguments(words.size() + 1);
    std::ranges::transform(words, arguments.begin(), [](const auto& word) { return const_cast<char*>(word.c_str()); });
    const int error = posix_spawnp(&m_id, arguments[0], &actions, &attributes, arguments.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) {
        throw FileError("start " + inQuotes(words.front()), error);
    }
    close(std::exchange(m_output.ends[1], -1));
    close(std::exchange(m_errors.ends[1], -1));
}

ChildProcess::~ChildProcess()
{
    kill(-m_id, SIGKILL);
    while (waitpid(m_id, nullptr, 0) < 0 && errno == EINTR) {
    }
}

bool ChildProcess::hasEnded()
{
    // WNOWAIT leaves the process a zombie, so that no other can get its number before the group is ended.
    siginfo_t state{};
    if (waitid(P_PID, m_id, &state, WEXITED | WNOHANG | WNOWAIT) == 0 && state.si_pid == 0) {
        return false;
    }
    if (state.si_status != 0) {
        m_failure = state.si_code == CLD_EXITED ? "ended with status " + std::to_string(state.si_status)
                                                : "was ended by a signal";
    }
    kill(-m_id, SIGKILL);
    return true;
}

std::optional<std::size_t> ChildProcess::read(std::span<char> buffer)
{
    constexpr std::size_t kKeptBytes = 8192;
    const bool ended = hasEnded();
    std::string errors(kKeptBytes, '\0');
    const ssize_t errorCount = ::read(m_errors.ends[0], errors.data(), errors.size());
    m_errorOutput.append(errors, 0, std::max<ssize_t>(errorCount, 0));
    m_errorOutput.erase(0, m_errorOutput.size() - std::min(m_errorOutput.size(), kKeptBytes));

    const ssize_t count = ::read(m_output.ends[0], buffer.data(), buffer.size());
    if (count > 0 || errorCount > 0) {
        return std::max<ssize_t>(count, 0);
    }
    if (ended) {
        return std::nullopt;
    }
    // A pipe that the program has closed is always ready, and so is left out. The program is then about to end.
    std::array requests{pollfd{count == 0 ? -1 : m_output.ends[0], POLLIN, 0},
                        pollfd{errorCount == 0 ? -1 : m_errors.ends[0], POLLIN, 0}};
    poll(requests.data(), requests.size(), count == 0 ? 1 : 10);
    return 0;
}

} // namespace tenscope
