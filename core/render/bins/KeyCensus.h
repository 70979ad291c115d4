#pragma once

#include "core/render/bins/BinGrid.h"

namespace tenscope {

/// What a color scale needs to know of some grids' keys.
class KeyCensus {
public:
    /// The grids must outlive it.
    explicit KeyCensus(std::span<const BinGrid> grids);

    const KeyTally& tally() const { return m_tally; }
    /// By nearest rank: the least of the magnitudes that at least that share of them do not exceed, or 0 if that share
    /// is none. It is quick for a share near 1.
    BinKey percentile(double share) const;
    std::uint64_t countBelow(BinKey magnitude) const;

private:
    /// Likely, but not surely, a magnitude that at least `count` reach.
    BinKey guessReachedBy(std::size_t count) const;

    KeyTally m_tally;
    std::vector<std::span<const BinKey>> m_pieces;
};

} // namespace tenscope
