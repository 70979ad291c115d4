#include "core/io/text/LineReader.h"

#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/platform/DigitScanner.h"

#include <fmt/format.h>

#include <algorithm>

namespace tenscope {
namespace {

/// Counts in bytes, which the compiler turns into vector code several times as fast as std::count.
std::size_t countNewlines(std::string_view text)
{
    constexpr std::size_t kBlock = 224;
    std::size_t total = 0;
    for (; text.size() >= kBlock; text.remove_prefix(kBlock)) {
        std::uint8_t count = 0;
        for (std::size_t i = 0; i < kBlock; ++i) {
            count = static_cast<std::uint8_t>(count + (text[i] == '\n' ? 1 : 0));
        }
        total += count;
    }
    return total + static_cast<std::size_t>(std::ranges::count(text, '\n'));
}

} // namespace

const TextLine* LineReader::peek(std::size_t ahead)
{
    constexpr std::size_t kPeekBytes = 4096;
    for (TextChunk chunk; m_peeked.size() <= ahead;) {
        if (m_peekedBytes > kMaxHeaderBytes || m_peeked.size() > kMaxHeaderLines) {
            throw InputError(m_nextLine, fmt::format("more than {} or {} lines of comments and header",
                                                     formatBytes(kMaxHeaderBytes), formatCount(kMaxHeaderLines)));
        }
        if (!fetch(chunk, kPeekBytes)) {
            return nullptr;
        }
        m_peekedBytes += chunk.text.size();
        for (std::uint64_t number = chunk.firstLine; !chunk.text.empty(); ++number) {
            const std::size_t length = chunk.text.find('\n');
            m_peeked.push_back({number, std::string(chunk.text.substr(0, length))});
            chunk.text.remove_prefix(length + 1);
        }
    }
    return &m_peeked[ahead];
}

void LineReader::skipTo(std::uint64_t number)
{
    while (!m_peeked.empty() && m_peeked.front().number < number) {
        m_peeked.pop_front();
    }
}

bool LineReader::nextChunk(TextChunk& chunk, std::size_t bytes)
{
    if (!m_peeked.empty()) {
        std::string unused;
        for (const TextLine& line : m_peeked) {
            unused.append(line.text).push_back('\n');
        }
        m_source.putBack(unused);
        m_nextLine = m_peeked.front().number;
        m_peeked.clear();
    }
    return fetch(chunk, bytes);
}

std::optional<std::string_view> LineCursor::next()
{
    if (m_chunk.text.empty() && !m_reader.nextChunk(m_chunk, std::size_t{64} << 10U)) {
        return std::nullopt;
    }
    const std::string_view line = m_chunk.text.substr(0, m_chunk.text.find('\n'));
    m_chunk.text.remove_prefix(line.size() + 1);
    m_number = m_chunk.firstLine++;
    return line;
}

bool LineReader::fetch(TextChunk& chunk, std::size_t bytes)
{
    bytes = std::clamp<std::size_t>(bytes, 1, kMaxLineBytes);
    auto read = [&, size = std::size_t{0}](std::size_t wanted) mutable {
        chunk.storage.resize(std::max(chunk.storage.size(), wanted + 1 + DigitScanner::kOverread));
        size += m_source.read(std::span(chunk.storage).subspan(size, wanted - size));
        return std::string_view(chunk.storage.data(), size);
    };
    std::string_view text = read(bytes);
    std::size_t last = text.rfind('\n');
    while (last == std::string_view::npos && text.size() == bytes) {
        if (bytes > kMaxLineBytes) {
            throw InputError(m_nextLine, fmt::format("the line is longer than {}", formatBytes(kMaxLineBytes)));
        }
        bytes = std::min(2 * bytes, kMaxLineBytes + 1);
        text = read(bytes);
        last = text.find('\n');
    }
    if (text.empty()) {
        return false;
    }
    if (last == std::string_view::npos) {
        last = text.size();
        chunk.storage[last] = '\n';
    } else {
        m_source.putBack(text.substr(last + 1));
    }
    chunk.text = {chunk.storage.data(), last + 1};
    chunk.firstLine = m_nextLine;
    chunk.lines = countNewlines(chunk.text);
    m_nextLine += chunk.lines;
    return true;
}

} // namespace tenscope
