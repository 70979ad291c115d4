#pragma once

#include "core/base/Context.h"

#include <filesystem>
#include <optional>
#include <span>
#include <string>

namespace tenscope {

/// Bytes that can be read once, from start to end, as a pipe's can.
class ByteSource {
public:
    ByteSource() = default;
    ByteSource(const ByteSource&) = delete;
    ByteSource& operator=(const ByteSource&) = delete;
    virtual ~ByteSource() = default;

    /// Fills `buffer` and returns its size; less only at the end.
    std::size_t read(std::span<char> buffer);

    /// Fills `buffer`, or throws an InputError that the file ends within `what`.
    void readAll(std::span<char> buffer, std::string_view what);

    /// Passes over `count` bytes and returns how many there were. Where they must be read for that, more than
    /// kMaxDiscardedBytes in all are a LimitError.
    std::uint64_t skip(std::uint64_t count);

    /// The next `count` bytes, or as many as there are, without using them up.
    std::string_view peek(std::size_t count);

    /// Makes `bytes` the next to be read.
    void putBack(std::string_view bytes);

    /// The share that has been read, where the length is known.
    virtual std::optional<double> progress() const { return std::nullopt; }

    /// The regular file that holds exactly these bytes; empty for a pipe, and inside a wrapper.
    virtual std::filesystem::path file() const { return {}; }

protected:
    /// For a source that goes on with other content.
    void restart();

private:
    /// Reads at least one byte, or none at the end.
    virtual std::size_t readSome(std::span<char> buffer) = 0;

    /// Passes over up to `count` bytes, if that can be done without reading them.
    virtual std::optional<std::uint64_t> seekAhead(std::uint64_t /*count*/) { return std::nullopt; }

    std::string m_ahead;
    std::size_t m_aheadUsed = 0;
    std::uint64_t m_discarded = 0;
    bool m_ended = false;
};

/// Bytes that belong to someone else.
class MemorySource final : public ByteSource {
public:
    explicit MemorySource(std::string_view bytes) : m_rest(bytes) {}

private:
    std::size_t readSome(std::span<char> buffer) override;

    std::string_view m_rest;
};

/// Whether it is a file, and no pipe, device or folder.
bool canBeReadAgain(const std::filesystem::path& path);

/// A file, pipe or device; the path "-" is standard input. Waiting for a silent pipe can be cancelled.
class FileSource final : public ByteSource {
public:
    FileSource(const std::filesystem::path& path, Context context);
    ~FileSource() override;

    std::optional<double> progress() const override;
    std::filesystem::path file() const override { return m_file; }

private:
    std::size_t readSome(std::span<char> buffer) override;
    std::optional<std::uint64_t> seekAhead(std::uint64_t count) override;

    Context m_context;
    std::filesystem::path m_file;
    int m_descriptor;
    std::uint64_t m_length = 0;
    std::uint64_t m_position = 0;
};

} // namespace tenscope
