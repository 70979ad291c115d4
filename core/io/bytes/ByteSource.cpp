#include "core/io/bytes/ByteSource.h"

#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/platform/InputFile.h"

#include <fmt/format.h>

#include <algorithm>

namespace tenscope {

std::size_t ByteSource::read(std::span<char> buffer)
{
    std::size_t filled = m_ahead.copy(buffer.data(), buffer.size(), m_aheadUsed);
    m_aheadUsed += filled;
    while (filled < buffer.size() && !m_ended) {
        const std::size_t count = readSome(buffer.subspan(filled));
        m_ended = count == 0;
        filled += count;
    }
    return filled;
}

void ByteSource::readAll(std::span<char> buffer, std::string_view what)
{
    if (read(buffer) < buffer.size()) {
        throw InputError(0, fmt::format("the file ends within {}; it may be cut short", what));
    }
}

std::uint64_t ByteSource::skip(std::uint64_t count)
{
    std::uint64_t done = std::min<std::uint64_t>(count, m_ahead.size() - m_aheadUsed);
    m_aheadUsed += done;
    if (const auto passed = seekAhead(count - done)) {
        return done + *passed;
    }
    if (count > kMaxDiscardedBytes - m_discarded) {
        throw LimitError(fmt::format("over {} would have to be read only to get past it; unpack the file first",
                                     formatBytes(kMaxDiscardedBytes)));
    }
    std::string piece;
    while (done < count && !m_ended) {
        piece.resize(std::min<std::uint64_t>(count - done, 256 << 10));
        done += read(piece);
    }
    m_discarded += done;
    return done;
}

void ByteSource::restart()
{
    m_aheadUsed = m_ahead.size();
    m_ended = false;
}

std::string_view ByteSource::peek(std::size_t count)
{
    std::string bytes(count, '\0');
    bytes.resize(read(bytes));
    putBack(bytes);
    return std::string_view(m_ahead).substr(m_aheadUsed, bytes.size());
}

void ByteSource::putBack(std::string_view bytes)
{
    const std::size_t room = std::min(m_aheadUsed, bytes.size());
    m_aheadUsed -= room;
    m_ahead.replace(m_aheadUsed, room, bytes);
}

std::size_t MemorySource::readSome(std::span<char> buffer)
{
    const std::size_t count = m_rest.copy(buffer.data(), buffer.size());
    m_rest.remove_prefix(count);
    return count;
}

bool canBeReadAgain(const std::filesystem::path& path)
{
    std::error_code ignored;
    return path != "-" && std::filesystem::is_regular_file(path, ignored);
}

FileSource::FileSource(const std::filesystem::path& path, Context context)
    : m_context(std::move(context)), m_file(canBeReadAgain(path) ? path : "")
{
    const InputFile file = openInput(path);
    m_descriptor = file.descriptor;
    m_length = file.length;
}

FileSource::~FileSource()
{
    closeInput(m_descriptor);
}

std::optional<double> FileSource::progress() const
{
    return m_length == 0 ? std::nullopt
                         : std::optional(static_cast<double>(m_position) / static_cast<double>(m_length));
}

std::optional<std::uint64_t> FileSource::seekAhead(std::uint64_t count)
{
    count = std::min(count, m_length - std::min(m_position, m_length));
    if (m_length == 0 || !seekInput(m_descriptor, count)) {
        return std::nullopt;
    }
    m_position += count;
    return count;
}

std::size_t FileSource::readSome(std::span<char> buffer)
{
    const std::size_t count = readInput({m_descriptor, m_length}, buffer, m_context);
    m_position += count;
    return count;
}

} // namespace tenscope
