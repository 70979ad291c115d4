#include "core/platform/OutputFile.h"

#include "core/base/Error.h"
#include "core/base/Text.h"
#include "core/platform/Links.h"

#include <fmt/format.h>

#include <cerrno>
#include <random>
#include <utility>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace tenscope {

namespace {

constexpr auto kOwnDescriptors = "/proc/self/fd";

} // namespace

OutputFile::OutputFile(const std::filesystem::path& path)
{
    struct stat old{};
    const bool exists = stat(path.c_str(), &old) == 0;
    if (const auto own = descriptorNamedBy(path)) {
        m_descriptor = dup(*own); // It keeps its position, so `>> log` appends.
    } else if (exists && !S_ISREG(old.st_mode)) {
        m_descriptor = open(path.c_str(), O_WRONLY | O_CLOEXEC);
    } else if (exists ? access(path.c_str(), W_OK) == 0 : errno == ENOENT) {
        // A link keeps pointing at the file; the draft lies beside that file, since a rename cannot cross disks.
        m_target = followLinks(path);
        m_draft = m_target.parent_path() / fmt::format(".tenscope-{:08x}.part", std::random_device{}());
        // Where the file system allows it, the draft gets its name only at the end, so that a kill leaves nothing.
        m_descriptor = access(kOwnDescriptors, X_OK) == 0
                           ? open((m_target.parent_path() / ".").c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666)
                           : -1;
        m_isNameless = m_descriptor >= 0;
        m_descriptor =
            m_isNameless ? m_descriptor : open(m_draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (exists && m_descriptor >= 0) {
            fchmod(m_descriptor, old.st_mode & 0777U);
        }
    }
    if (m_descriptor < 0) {
        throw FileError("write", errno);
    }
}

OutputFile::~OutputFile()
{
    if (m_descriptor >= 0) {
        close(m_descriptor);
    }
    if (!m_draft.empty()) {
        unlink(m_draft.c_str());
    }
}

void OutputFile::write(std::string_view bytes)
{
    while (!bytes.empty()) {
        const ssize_t written = ::write(m_descriptor, bytes.data(), bytes.size());
        if (written >= 0) {
            bytes.remove_prefix(static_cast<std::size_t>(written));
        } else if (errno != EINTR) {
            throw FileError("write", errno);
        }
    }
}

void OutputFile::commit()
{
    if (m_isNameless && linkat(AT_FDCWD, fmt::format("{}/{}", kOwnDescriptors, m_descriptor).c_str(), AT_FDCWD,
                               m_draft.c_str(), AT_SYMLINK_FOLLOW) != 0) {
        throw FileError("write", errno);
    }
    if (close(std::exchange(m_descriptor, -1)) != 0 ||
        (!m_draft.empty() && rename(m_draft.c_str(), m_target.c_str()) != 0)) {
        throw FileError("write", errno);
    }
    m_draft.clear();
}

void writeFile(const std::filesystem::path& path, std::string_view content)
{
    OutputFile file(path);
    file.write(content);
    file.commit();
}

void requireRoomOnDisk(const std::filesystem::path& path, double bytes)
{
    std::error_code failed;
    const auto room =
        static_cast<double>(std::filesystem::space(std::filesystem::absolute(path).parent_path(), failed).available);
    if (!failed && bytes > room && !std::filesystem::is_other(path, failed)) {
        throw LimitError("the file would take over " + formatBytes(bytes) + ", and its disk has " + formatBytes(room) +
                         " free");
    }
}

} // namespace tenscope
