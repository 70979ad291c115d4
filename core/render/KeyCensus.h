#pragma once

#include "core/render/BinGrid.h"

namespace tenscope {

/// What a color scale needs to know of some grids' keys.
class KeyCensus {
public:
    /// The magnitudes of one sign.
    struct Spread {
        BinKey least = bin_key::kNonFinite;
        BinKey greatest = 0;

        bool exists() const { return greatest > 0; }
    };

    /// The grids must outlive it.
    explicit KeyCensus(std::span<const BinGrid> grids);

    /// By nearest rank: the least of the magnitudes that at least that share of them do not exceed. It is quick for a
    /// share near 1.
    BinKey percentile(double share) const;
    std::uint64_t countBelow(BinKey magnitude) const;

    /// The positive numbers, and the negative ones.
    std::array<Spread, 2> signs;
    /// Of those two together.
    std::uint64_t count = 0;
    bool hasZero = false;
    bool hasNonFinite = false;

private:
    std::vector<std::span<const BinKey>> m_pieces;
};

} // namespace tenscope
