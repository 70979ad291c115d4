#include "core/platform/InputFile.h"

#include <cerrno>

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

namespace tenscope {

InputFile openInput(const std::filesystem::path& path)
{
    // Without O_NONBLOCK, opening a named pipe would wait for its writer where nothing can cancel the wait.
    const int descriptor = path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    struct stat status{};
    if (descriptor < 0 || fstat(descriptor, &status) != 0) {
        throw FileError("open", errno);
    }
    if (S_ISDIR(status.st_mode)) {
        close(descriptor);
        throw InputError(0, "this is a folder, not a tensor file");
    }
    if (S_ISREG(status.st_mode)) {
        return {descriptor, static_cast<std::uint64_t>(status.st_size)};
    }
    fcntl(descriptor, F_SETPIPE_SZ, 1 << 20); // Fewer switches between the writer and us.
    return {descriptor, 0};
}

void closeInput(int descriptor)
{
    close(descriptor);
}

std::size_t readInput(InputFile file, std::span<char> buffer, const Context& context)
{
    constexpr int kPatienceMs = 20;
    while (true) {
        context.checkpoint();
        pollfd request{file.descriptor, POLLIN, 0};
        if (file.length == 0 && poll(&request, 1, kPatienceMs) <= 0) {
            continue;
        }
        const ssize_t count = read(file.descriptor, buffer.data(), buffer.size());
        if (count >= 0) {
            return static_cast<std::size_t>(count);
        }
        if (errno != EINTR && errno != EAGAIN) {
            throw FileError("read", errno);
        }
    }
}

bool seekInput(int descriptor, std::uint64_t count)
{
    return lseek(descriptor, static_cast<off_t>(count), SEEK_CUR) >= 0;
}

} // namespace tenscope
