#pragma once

#include "core/io/text/Fields.h"
#include "core/tensor/Entries.h"
#include "core/tensor/build/LineMap.h"

#include <algorithm>

namespace tenscope {

/// The lowest and the highest index of a mode, as the file spells them. Empty until it includes one.
struct Extent {
    std::uint64_t lowest = ~std::uint64_t{0};
    std::uint64_t highest = 0;

    bool contains(std::uint64_t number) const { return number >= lowest && number <= highest; }

    void include(const Extent& other)
    {
        lowest = std::min(lowest, other.lowest);
        highest = std::max(highest, other.highest);
    }
};

using Extents = std::array<Extent, kMaxOrder>;

/// What each line of a file's body holds.
struct LineLayout {
    enum class Role : std::uint8_t { Index, Value, Imaginary, Skipped };

    Dialect dialect;
    /// One per field. Without a Value, each entry is worth 1.
    std::vector<Role> roles;
    /// Per mode, the indices that may occur.
    std::vector<Extent> allowed;
    /// Nothing but its numbers says that the file lists coordinates.
    bool mayBeGrid = false;
    /// A header row names the columns, and some may be neither index nor value.
    bool maySkip = false;

    std::size_t order() const { return allowed.size(); }
    bool has(Role role) const { return std::ranges::find(roles, role) != roles.end(); }
};

inline constexpr std::string_view kGridHint = "; if the file is a grid of values, use --format dense";

struct ParsedChunk {
    LineMap lines;
    Extents extents;
    /// The first line with the index 2^32, which is one too many if the file turns out to count from 0.
    std::uint64_t lineOfLimit = 0;
    /// The first line with an integer that no double equals.
    std::uint64_t lineOfRounding = 0;
    /// The InputError of the first faulty line. The entries before it still count, as they may be at fault first.
    std::exception_ptr failure;
};

/// Parses a chunk into `space`, taking indices to count from 1. It stops at the first faulty line. Where lines
/// have no value, it writes none.
ParsedChunk parseChunk(const TextChunk& chunk, const LineLayout& layout, const EntrySpace& space);

} // namespace tenscope
