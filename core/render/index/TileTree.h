#pragma once

#include "core/render/bins/Fold.h"

#include <array>
#include <bit>
#include <cstring>
#include <vector>
// What the building and the reading of a TileIndex share.
namespace tenscope::tiles {

/// A node sums its entries up in 64 x 64 cells. One with no more than kCrowd has no need to; so a frame visits at
/// most about two points or cells for each of its bins.
inline constexpr int kSummaryBits = 6;
inline constexpr std::size_t kSummarySide = std::size_t{1} << kSummaryBits;
inline constexpr std::size_t kCrowd = 3 * kSummarySide * kSummarySide;
/// Down to this size such a node still has children, where the sort has told them apart, which spares a patch the
/// points of its neighbors.
inline constexpr std::size_t kLeastSplit = 1024;

/// The sides of the nodes at one depth, as powers of two. Layers are split first, until a node has only one.
struct Level {
    int layerBits;
    int rowBits;
    int columnBits;

    int bits() const { return layerBits + rowBits + columnBits; }
};

/// An entry's row, column and perhaps layer; or a summary cell's place and count. Then perhaps a value.
template <bool Layered, bool Valued>
struct Record {
    static constexpr bool kLayered = Layered;
    static constexpr bool kValued = Valued;
    static constexpr std::size_t kValueAt = Layered ? 3 : 2;

    std::array<std::uint32_t, kValueAt + (Valued ? 2 : 0)> words;

    std::uint64_t layer() const
    {
        if constexpr (Layered) {
            return words[2];
        }
        return 0;
    }

    double value() const
    {
        if constexpr (Valued) {
            return std::bit_cast<double>(std::array{words[kValueAt], words[kValueAt + 1]});
        }
        return 0;
    }

    void setValue([[maybe_unused]] double number)
    {
        if constexpr (Valued) {
            std::memcpy(&words[kValueAt], &number, sizeof number);
        }
    }
};

struct Node {
    /// Its first layer, row and column.
    std::array<std::uint64_t, 3> corner = {};
    std::size_t depth = 0;
    /// Its stretches of the points and of the summary cells.
    IndexRange points = {};
    IndexRange cells = {};
    std::vector<Node> children = {};

    bool isCrowded() const { return points.size() > kCrowd; }
};

template <class Work>
void withRecord(bool layered, bool valued, const Work& work)
{
    if (layered) {
        valued ? work(Record<true, true>()) : work(Record<true, false>());
    } else {
        valued ? work(Record<false, true>()) : work(Record<false, false>());
    }
}

} // namespace tenscope::tiles
