#include "core/io/bytes/Pieces.h"

#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/platform/OutputFile.h"

#include <algorithm>
#include <utility>

namespace tenscope {

void Piece::leave()
{
    if (const std::uint64_t rest = std::exchange(m_left, 0); m_whole.skip(rest) < rest) {
        throw InputError(0, "the file ends early; it may be cut short");
    }
}

std::size_t Piece::readSome(std::span<char> buffer)
{
    const std::size_t count = m_whole.read(buffer.first(std::min<std::uint64_t>(buffer.size(), m_left)));
    m_left -= count;
    return count;
}

std::optional<std::uint64_t> Piece::seekAhead(std::uint64_t count)
{
    count = m_whole.skip(std::min(count, m_left));
    m_left -= count;
    return count;
}

SeekableFile::SeekableFile(ByteSource& content, Context context) : m_context(std::move(context)), m_path(content.file())
{
    if (!m_path.empty()) {
        return;
    }
    m_path = m_folder.emplace().path() / "content";
    OutputFile copy(m_path);
    std::string buffer(std::size_t{1} << 20U, '\0');
    std::uint64_t total = 0;
    while (const std::size_t count = content.read(buffer)) {
        m_context.checkpoint();
        total += count;
        if (total > kMaxDiscardedBytes) {
            throw LimitError("from a pipe or an archive, this format is read up to " + formatBytes(kMaxDiscardedBytes) +
                             "; unpack it to a file first");
        }
        copy.write({buffer.data(), count});
    }
    copy.commit();
}

std::unique_ptr<ByteSource> SeekableFile::from(std::uint64_t offset) const
{
    auto source = std::make_unique<FileSource>(m_path, m_context);
    source->skip(offset);
    return source;
}

} // namespace tenscope
