#pragma once

#include "core/io/bytes/ByteSource.h"

#include <deque>
#include <vector>

namespace tenscope {

inline constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";

struct TextLine {
    std::uint64_t number = 0;
    /// Without its line ending.
    std::string text;
};

/// Whole lines of text. The last of them, too, ends in a newline, so a parser needs no other check for the end;
/// and the storage goes on beyond it, as far as a DigitScanner reads.
struct TextChunk {
    std::vector<char> storage;
    std::string_view text;
    std::uint64_t firstLine = 0;
    std::size_t lines = 0;
};

/// Reads a text file's header line by line, looking ahead as far as it takes, and then its body in chunks.
class LineReader {
public:
    explicit LineReader(ByteSource& source) : m_source(source) {}

    /// The line that is `ahead` lines after the next one, or null past the end. It stays valid until it is skipped.
    const TextLine* peek(std::size_t ahead);

    /// Uses up the lines before the one of that number. They must have been peeked at.
    void skipTo(std::uint64_t number);

    /// Takes the lines that end within the next `bytes`, and at least one. Returns false at the end.
    bool nextChunk(TextChunk& chunk, std::size_t bytes);

    std::optional<double> progress() const { return m_source.progress(); }

private:
    bool fetch(TextChunk& chunk, std::size_t bytes);

    ByteSource& m_source;
    std::deque<TextLine> m_peeked;
    std::size_t m_peekedBytes = 0;
    std::uint64_t m_nextLine = 1;
};

/// The rest of a reader's lines, one at a time.
class LineCursor {
public:
    explicit LineCursor(LineReader& reader) : m_reader(reader) {}

    /// Without its newline, and valid until the next call. Nothing past the end.
    std::optional<std::string_view> next();

    /// Of the line that was returned last.
    std::uint64_t number() const { return m_number; }

private:
    LineReader& m_reader;
    TextChunk m_chunk;
    std::uint64_t m_number = 0;
};

} // namespace tenscope
