#include "core/io/text/Respelled.h"

#include "core/io/text/TextSample.h"

#include <algorithm>

namespace tenscope {
namespace {

class LineFeeds final : public ByteSource {
public:
    explicit LineFeeds(ByteSource& text) : m_text(text) {}

    std::optional<double> progress() const override { return m_text.progress(); }

private:
    std::size_t readSome(std::span<char> buffer) override
    {
        const std::size_t count = m_text.read(buffer);
        for (std::size_t at = 0; at < count; ++at) {
            if (buffer[at] == '\r' && (at + 1 < count ? buffer[at + 1] != '\n' : m_text.peek(1) != "\n")) {
                buffer[at] = '\n';
            }
        }
        return count;
    }

    ByteSource& m_text;
};

bool hasLoneReturn(std::string_view text)
{
    for (std::size_t at = text.find('\r'); at != std::string_view::npos; at = text.find('\r', at)) {
        at = text.find_first_not_of("\r \t", at);
        if (at != std::string_view::npos && text[at] != '\n') {
            return true;
        }
    }
    return false;
}

/// Words may hold double colons too, but then something else stands between the fields.
bool isPartedByColons(const TextSample& sample)
{
    const auto holding = [&](const auto& holds) {
        return 2 * std::ranges::count_if(sample.rows, holds) > std::ssize(sample.rows);
    };
    return holding([](std::string_view row) { return row.find("::") != std::string_view::npos; }) &&
           !holding([](std::string_view row) { return row.find_first_of("\t,;") != std::string_view::npos; });
}

bool colonsToTabs(std::string_view line, std::uint64_t /*number*/, std::string& out)
{
    for (std::size_t at = line.find("::"); at != std::string_view::npos; at = line.find("::")) {
        out.append(line.substr(0, at)).push_back('\t');
        line.remove_prefix(at + 2);
    }
    out.append(line);
    return true;
}

} // namespace

std::size_t RespelledLines::readSome(std::span<char> buffer)
{
    while (m_ready.size() < buffer.size() && !m_isOver) {
        const auto line = m_lines.next();
        const std::size_t mark = line && line->starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0;
        m_isOver = !line || !m_rule(line->substr(mark), m_lines.number(), m_ready);
        m_ready.append(m_isOver ? "" : "\n");
    }
    const std::size_t count = m_ready.copy(buffer.data(), buffer.size());
    m_ready.erase(0, count);
    return count;
}

UsualText::UsualText(ByteSource& content) : m_content(content)
{
    constexpr std::size_t kLooked = std::size_t{64} << 10U;
    if (hasLoneReturn(content.peek(kLooked))) {
        m_lines = std::make_unique<LineFeeds>(content);
    }
    if (const ReadOptions none; isPartedByColons({bytes().peek(kLooked), {}, none})) {
        m_fields = std::make_unique<RespelledLines>(bytes(), colonsToTabs);
    }
}

} // namespace tenscope
