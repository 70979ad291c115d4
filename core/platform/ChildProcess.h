#pragma once

#include "core/base/Context.h"

#include <array>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace tenscope {

/// A new folder under the system's temporary one, which is removed with all that is in it.
class TemporaryFolder {
public:
    TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder();

    const std::filesystem::path& path() const { return m_path; }

private:
    std::filesystem::path m_path;
};

/// The file of the program that is running; empty if the system does not tell.
std::filesystem::path ownProgram();

/// Whether there is a process of that number which has not ended.
bool isRunning(int process);

/// A running program whose output can be read as it comes, from any thread. When this is destroyed, the program is
/// ended together with all that it has started.
class ChildProcess {
public:
    /// `words` are the program and its arguments; no shell sees them. Throws an Error if it cannot be started.
    ChildProcess(const std::vector<std::string>& words, const std::filesystem::path& directory);
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;
    ~ChildProcess();

    /// Waits a moment for standard output, and returns how many bytes came, which may be none.
    /// Unset once the program has ended and all of its output has been read.
    std::optional<std::size_t> read(std::span<char> buffer);

    /// Once the program has ended: why it failed, or nothing if it succeeded.
    const std::string& failure() const { return m_failure; }
    /// The last few kilobytes of standard error.
    const std::string& errorOutput() const { return m_errorOutput; }

private:
    /// Both ends close when a program is started, unless they become its output.
    struct Pipe {
        Pipe();
        Pipe(const Pipe&) = delete;
        Pipe& operator=(const Pipe&) = delete;
        ~Pipe();

        std::array<int, 2> ends{};
    };

    bool hasEnded();

    Pipe m_output;
    Pipe m_errors;
    int m_id = 0;
    std::string m_failure;
    std::string m_errorOutput;
};

} // namespace tenscope
