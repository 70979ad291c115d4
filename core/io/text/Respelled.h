#pragma once

#include "core/io/text/LineReader.h"

#include <functional>
#include <memory>

namespace tenscope {

/// Text whose lines are rewritten one by one, so that the reader of coordinates can take a format that spells them
/// otherwise. Lines keep their numbers.
class RespelledLines final : public ByteSource {
public:
    /// Appends the new line, without an ending, to the last argument. Returns false to end the text before this line.
    using Rule = std::function<bool(std::string_view line, std::uint64_t number, std::string& out)>;

    RespelledLines(ByteSource& text, Rule rule) : m_reader(text), m_rule(std::move(rule)) {}

    std::optional<double> progress() const override { return m_reader.progress(); }

private:
    std::size_t readSome(std::span<char> buffer) override;

    LineReader m_reader;
    LineCursor m_lines{m_reader};
    Rule m_rule;
    std::string m_ready;
    bool m_isOver = false;
};

/// Text as all readers expect it: where a lone CR ends its lines they end in LF, and where :: parts its fields, tabs
/// do.
class UsualText {
public:
    explicit UsualText(ByteSource& content);

    ByteSource& bytes() { return m_fields ? *m_fields : (m_lines ? *m_lines : m_content); }

private:
    ByteSource& m_content;
    std::unique_ptr<ByteSource> m_lines;
    std::unique_ptr<ByteSource> m_fields;
};

} // namespace tenscope
