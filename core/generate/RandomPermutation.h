#pragma once

#include "core/generate/RandomStream.h"

#include <array>

namespace tenscope {

/// A shuffle of the numbers below `count` that needs no memory: any place can be looked up on its own.
/// It is a Feistel network over the next power of two, applied again until the result falls below `count`.
class RandomPermutation {
public:
    RandomPermutation(Wide count, const RandomStream& random, std::uint64_t owner);

    Wide operator()(Wide place) const;

    /// The reverse.
    Wide placeOf(Wide number) const;

private:
    Wide m_count;
    unsigned m_lowBits = 0;
    unsigned m_highBits = 0;
    std::array<Draw, 4> m_keys{};
};

} // namespace tenscope
