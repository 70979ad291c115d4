#pragma once

#include "core/platform/Column.h"

#include <chrono>
#include <filesystem>
#include <optional>
#include <string>

// Files that one process writes once, and that any may then map. They are their user's alone.
namespace tenscope {

/// Tells a file's content from any other that its name has had or will have. It rests on the time of the last change of
/// status, which no program can set.
struct FileStamp {
    std::string text;
    /// From then on, a further change is sure to give another stamp. File systems count time in steps.
    std::chrono::system_clock::time_point settled;

    /// Nothing unless it is a regular file.
    static std::optional<FileStamp> of(const std::filesystem::path& path);
};

/// A file that has no name until it is whole, so that a kill leaves nothing behind. Errors are FileErrors.
class SealedDraft {
public:
    /// Makes the folder if need be.
    explicit SealedDraft(const std::filesystem::path& folder);
    SealedDraft(const SealedDraft&) = delete;
    SealedDraft& operator=(const SealedDraft&) = delete;
    ~SealedDraft();

    void write(std::uint64_t offset, std::string_view bytes) const;
    /// Takes the place of any file of that name.
    void seal(const std::filesystem::path& path) const;

private:
    int m_descriptor;
};

class SealedFile {
public:
    /// A file that is missing, another user's, or that was written to since it was sealed, counts as empty.
    explicit SealedFile(const std::filesystem::path& path);
    SealedFile(const SealedFile&) = delete;
    SealedFile& operator=(const SealedFile&) = delete;
    ~SealedFile();

    std::uint64_t size() const { return m_size; }
    /// For reading only. The offset must be a multiple of kAlignment. Throws an InputError beyond the end.
    PageBlock map(std::uint64_t offset, std::uint64_t bytes) const;

    void markUsed() const;
    /// When a file was sealed or last marked, in nanoseconds since 1970.
    static std::int64_t lastUseOf(const std::filesystem::path& path);

    /// The largest size of a page on any processor.
    static constexpr std::uint64_t kAlignment = 65536;

private:
    int m_descriptor;
    std::uint64_t m_size = 0;
};

} // namespace tenscope
