#pragma once

#include "core/io/text/ChunkParser.h"

namespace tenscope {

/// A fast path for the lines of a typical .tns file: up to 32 bytes, with blanks between up to six indices and
/// a plain decimal. A file has only a few dozen patterns of digits and other characters. For each, a byte shuffle is
/// worked out once, after which a few vector instructions check such a line and convert all its numbers.
class ShortLines {
public:
    /// Whether the processor (AVX2) and the order allow it. The layout must be plain.
    static bool canParse(std::size_t order);

    ShortLines(const LineLayout& layout, const EntrySpace& space, Extents& extents);
    ShortLines(const ShortLines&) = delete;
    ShortLines& operator=(const ShortLines&) = delete;
    ~ShortLines();

    /// As QuickLines::parse.
    std::size_t parse(std::string_view& text, std::size_t entry);

private:
    struct Pattern;

    /// A line whose pattern is yet to be learned. A key of 0 stands for none.
    struct Unknown {
        std::uint32_t key = 0;
        std::size_t slot = 0;
    };
    static constexpr std::size_t kSlots = 512;

    /// Also stops before a line of an unknown pattern.
    std::size_t parseKnown(std::string_view& text, std::size_t entry, Unknown& unknown);

    /// Works out the pattern of a line, which includes its newline. Returns false if this path cannot take it.
    bool learn(std::string_view line, Pattern& pattern) const;

    const LineLayout& m_layout;
    const EntrySpace& m_space;
    Extents& m_extents;
    /// A hash table from the places of a line's non-digits to its pattern. 0 marks a free slot.
    std::array<std::uint32_t, kSlots> m_keys{};
    std::array<std::uint8_t, kSlots> m_places{};
    std::vector<Pattern> m_patterns;
};

} // namespace tenscope
