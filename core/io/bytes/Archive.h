#pragma once

#include "core/io/bytes/ByteSource.h"
#include "core/platform/OutputFile.h"

#include <memory>

struct archive;

// All that goes through libarchive.
namespace tenscope {

/// The members of an archive, one after the other. As a source, it gives the bytes of the current one.
class ArchiveReader final : public ByteSource {
public:
    /// A compressed stream is an archive of one member.
    enum class Kind : std::uint8_t { Zip, Tar, Zstd, Xz, Bzip2 };

    /// `packed` must outlive the reader.
    ArchiveReader(ByteSource& packed, Kind kind);

    /// A zip file, read by its directory, so that passing over a member costs nothing.
    explicit ArchiveReader(const std::filesystem::path& zip);

    /// Moves to the next member that is a file, and returns its path; nothing after the last.
    std::optional<std::string> nextMember();

    std::optional<double> progress() const override
    {
        return m_packed != nullptr ? m_packed->progress() : std::nullopt;
    }

private:
    std::size_t readSome(std::span<char> buffer) override;
    template <class Work>
    std::int64_t guarded(const Work& work);
    void check(std::int64_t status);

    ByteSource* m_packed = nullptr;
    Kind m_kind;
    std::string m_buffer;
    std::size_t m_members = 0;
    std::exception_ptr m_failure;
    std::unique_ptr<archive, int (*)(archive*)> m_archive;
};

/// Writes a zip archive whose members are stored as they are. As a sink, it takes the bytes of the current one.
class ZipWriter final : public ByteSink {
public:
    explicit ZipWriter(ByteSink& out);
    ~ZipWriter() override;

    void beginMember(const std::string& name, std::uint64_t size);
    void write(std::string_view bytes) override;

    /// Ends the archive. Committing `out` is left to its owner.
    void commit() override;

private:
    void check(std::int64_t status);

    ByteSink* m_out;
    std::exception_ptr m_failure;
    std::unique_ptr<archive, int (*)(archive*)> m_archive;
};

} // namespace tenscope
