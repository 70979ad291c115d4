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

    /// The next `count` bytes, or as many as there are, without using them up.
    std::string_view peek(std::size_t count);

    /// Makes `bytes` the next to be read.
    void putBack(std::string_view bytes);

    /// The share that has been read, where the length is known.
    virtual std::optional<double> progress() const { return std::nullopt; }

private:
    /// Reads at least one byte, or none at the end.
    virtual std::size_t readSome(std::span<char> buffer) = 0;

    std::string m_ahead;
    std::size_t m_aheadUsed = 0;
    bool m_ended = false;
};

/// A file, pipe or device; the path "-" is standard input. Waiting for a silent pipe can be cancelled.
class FileSource final : public ByteSource {
public:
    FileSource(const std::filesystem::path& path, Context context);
    ~FileSource() override;

    std::optional<double> progress() const override;

private:
    std::size_t readSome(std::span<char> buffer) override;

    Context m_context;
    int m_descriptor;
    std::uint64_t m_length = 0;
    std::uint64_t m_position = 0;
};

} // namespace tenscope
