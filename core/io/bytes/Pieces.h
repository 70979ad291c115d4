#pragma once

#include "core/io/bytes/ByteSource.h"
#include "core/platform/ChildProcess.h"

#include <memory>

namespace tenscope {

/// The next so many bytes of another source.
class Piece final : public ByteSource {
public:
    Piece(ByteSource& whole, std::uint64_t length) : m_whole(whole), m_left(length) {}

    /// Moves the other source to the piece's end.
    void leave();

    std::optional<double> progress() const override { return m_whole.progress(); }

private:
    std::size_t readSome(std::span<char> buffer) override;
    std::optional<std::uint64_t> seekAhead(std::uint64_t count) override;

    ByteSource& m_whole;
    std::uint64_t m_left;
};

/// Content that a reader must go through in another order than from start to end. Unless it is a file of its own, it
/// is copied to a temporary one.
class SeekableFile {
public:
    SeekableFile(ByteSource& content, Context context);

    const std::filesystem::path& path() const { return m_path; }
    std::unique_ptr<ByteSource> from(std::uint64_t offset) const;

private:
    Context m_context;
    std::filesystem::path m_path;
    std::optional<TemporaryFolder> m_folder;
};

} // namespace tenscope
