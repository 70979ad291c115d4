#pragma once

#include "core/io/text/ShortLines.h"

namespace tenscope {

class DigitScanner;

/// The fast path of the text reader. It knows only the usual spellings, and has no error handling.
class QuickLines {
public:
    /// Entries go into `space`, and `extents` are widened to their indices.
    QuickLines(const LineLayout& layout, const EntrySpace& space, Extents& extents);

    /// Parses lines off the front of `text`, which must be the end of a TextChunk's, and stops before the first that
    /// it is not sure of. Returns the number of entries, of which the first went to the place `entry`.
    std::size_t parse(std::string_view& text, std::size_t entry);

private:
    /// Only an index beyond those seen so far needs to be checked against what is allowed, and that is rare.
    struct Mode {
        Index* column = nullptr;
        std::uint64_t lowestSeen = ~std::uint64_t{0};
        std::uint64_t spanSeen = 0;
    };

    template <bool Plain>
    std::size_t parseLines(std::string_view& text, std::size_t entry, std::size_t most);
    /// These return the character after what they scanned.
    char scanPlainFields(DigitScanner& scanner, const char* end, std::size_t entry);
    char scanAnyFields(DigitScanner& scanner, const char* end, std::size_t entry);
    char scanIndex(DigitScanner& scanner, Mode& mode, std::size_t entry);

    bool admit(Mode& mode, std::uint64_t number);

    const LineLayout& m_layout;
    const EntrySpace& m_space;
    Extents& m_extents;
    std::array<Mode, kMaxOrder> m_modes;
    /// Blanks between the indices, and then one real value.
    bool m_plain;
    ShortLines m_shortLines;
    /// How many lines to parse here before ShortLines is tried again.
    std::size_t m_turn = 1;
};

} // namespace tenscope
