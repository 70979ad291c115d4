#pragma once

#include "core/source/Source.h"
#include "core/tensor/build/TensorMaker.h"

#include <map>
#include <random>

namespace tenscope::test {

/// One seed of a generator that a test defines.
class Drawing {
public:
    Drawing(const Shape& ownShape, std::uint64_t ownSeed) : shape(ownShape), seed(ownSeed), random(ownSeed) {}

    Index below(std::uint64_t count) { return static_cast<Index>(random() % count); }
    double unit() { return static_cast<double>(random() >> 11U) * 0x1p-53; }
    /// Uniform in the shape.
    Cell anyCell();

    const Shape& shape;
    std::uint64_t seed;
    std::mt19937_64 random;
    /// A cell that is stored twice keeps the later value.
    std::map<Cell, double> entries;
};

/// A source with a seed, as a user's command is, that runs in this process.
Source drawnSource(const Shape& shape, std::function<void(Drawing&)> draw, std::uint64_t seed = 1);

} // namespace tenscope::test
