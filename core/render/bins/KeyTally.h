#pragma once

#include "core/render/bins/BinKeys.h"

#include <array>
#include <span>

namespace tenscope {

/// What one pass tells of some keys, in any order.
struct KeyTally {
    /// The magnitudes of one sign.
    struct Spread {
        BinKey least = bin_key::kNonFinite;
        BinKey greatest = 0;

        bool exists() const { return greatest > 0; }
    };

    /// Tallies fewer than 2^32 keys.
    static KeyTally of(std::span<const BinKey> keys);
    void add(const KeyTally& other);

    /// The positive numbers, and the negative ones.
    std::array<Spread, 2> signs;
    /// Of those two together.
    std::uint64_t count = 0;
    bool hasZero = false;
    bool hasNonFinite = false;
};

} // namespace tenscope
