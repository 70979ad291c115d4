#pragma once

#include <filesystem>
#include <string_view>

namespace tenscope {

/// Somewhere to write bytes.
class ByteSink {
public:
    ByteSink() = default;
    ByteSink(const ByteSink&) = delete;
    ByteSink& operator=(const ByteSink&) = delete;
    virtual ~ByteSink() = default;

    virtual void write(std::string_view bytes) = 0;

    /// Says that all was written.
    virtual void commit() = 0;
};

/// A file that appears whole on commit(), or not at all: until then, an older file of that name stays as it was.
/// The path "-" is standard output. That, /dev/stdout, pipes and devices are not replaced, but written as bytes come.
class OutputFile final : public ByteSink {
public:
    explicit OutputFile(const std::filesystem::path& path);
    ~OutputFile() override;

    void write(std::string_view bytes) override;
    void commit() override;

    /// Whether the bytes go to a draft, so that nobody sees them before commit().
    bool isDraft() const { return !m_draft.empty(); }

private:
    int m_descriptor = -1;
    std::filesystem::path m_target;
    std::filesystem::path m_draft;
    bool m_isNameless = false;
};

/// Writes and commits an OutputFile in one go.
void writeFile(const std::filesystem::path& path, std::string_view content);

/// Throws a LimitError if the disk that a new file would be on has less room than that.
void requireRoomOnDisk(const std::filesystem::path& path, double bytes);

} // namespace tenscope
