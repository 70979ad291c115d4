#include "core/platform/SealedFile.h"

#include <fmt/format.h>

#include <array>
#include <cerrno>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace tenscope {
namespace {

/// The time of modification that a sealed file has. Any write replaces it.
constexpr timespec kSealTime{1'000'000'000, 0};

std::chrono::nanoseconds sinceEpoch(timespec time)
{
    return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

timespec exactNow()
{
    timespec now{};
    clock_gettime(CLOCK_REALTIME, &now);
    return now;
}

int openDraftIn(const std::filesystem::path& folder)
{
    std::error_code ignored;
    std::filesystem::create_directories(folder.parent_path(), ignored);
    mkdir(folder.c_str(), S_IRWXU);
    chmod(folder.c_str(), S_IRWXU);
    const int descriptor = open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (descriptor < 0) {
        throw FileError("write", errno);
    }
    return descriptor;
}

} // namespace

std::optional<FileStamp> FileStamp::of(const std::filesystem::path& path)
{
    struct stat status{};
    if (stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) {
        return std::nullopt;
    }
    const std::chrono::milliseconds step(status.st_ctim.tv_nsec == 0 ? 2000 : 20);
    return FileStamp{fmt::format("{} {} {} {} {}", status.st_dev, status.st_ino, status.st_size,
                                 sinceEpoch(status.st_mtim).count(), sinceEpoch(status.st_ctim).count()),
                     std::chrono::system_clock::time_point(sinceEpoch(status.st_ctim) + step)};
}

SealedDraft::SealedDraft(const std::filesystem::path& folder) : m_descriptor(openDraftIn(folder)) {}

SealedDraft::~SealedDraft()
{
    close(m_descriptor);
}

void SealedDraft::write(std::uint64_t offset, std::string_view bytes) const
{
    while (!bytes.empty()) {
        const ssize_t written = pwrite(m_descriptor, bytes.data(), bytes.size(), static_cast<off_t>(offset));
        if (written >= 0) {
            bytes.remove_prefix(written);
            offset += written;
        } else if (errno != EINTR) {
            throw FileError("write", errno);
        }
    }
}

void SealedDraft::seal(const std::filesystem::path& path) const
{
    const std::array times{exactNow(), kSealTime};
    unlink(path.c_str());
    // If the name exists again, another process has just stored the same.
    if (futimens(m_descriptor, times.data()) != 0 ||
        (linkat(AT_FDCWD, fmt::format("/proc/self/fd/{}", m_descriptor).c_str(), AT_FDCWD, path.c_str(),
                AT_SYMLINK_FOLLOW) != 0 &&
         errno != EEXIST)) {
        throw FileError("write", errno);
    }
}

SealedFile::SealedFile(const std::filesystem::path& path)
    : m_descriptor(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NOATIME | O_NOFOLLOW | O_NONBLOCK))
{
    if (struct stat status{}; fstat(m_descriptor, &status) == 0 && S_ISREG(status.st_mode) &&
                              status.st_uid == geteuid() && sinceEpoch(status.st_mtim) == sinceEpoch(kSealTime)) {
        m_size = status.st_size;
    }
}

SealedFile::~SealedFile()
{
    if (m_descriptor >= 0) {
        close(m_descriptor);
    }
}

PageBlock SealedFile::map(std::uint64_t offset, std::uint64_t bytes) const
{
    if (bytes > 0 && (offset > m_size || bytes > m_size - offset)) {
        throw InputError(0, "the file is cut short");
    }
    return PageBlock::ofFile(m_descriptor, offset, bytes);
}

void SealedFile::markUsed() const
{
    const std::array times{exactNow(), timespec{0, UTIME_OMIT}};
    futimens(m_descriptor, times.data());
}

std::int64_t SealedFile::lastUseOf(const std::filesystem::path& path)
{
    struct stat status{};
    return stat(path.c_str(), &status) == 0 ? sinceEpoch(status.st_atim).count() : 0;
}

} // namespace tenscope
