#pragma once

#include "core/base/Parameter.h"
#include "core/tensor/Shape.h"

#include <set>

// Shapes that are not simply typed: random ones, and ones with symbols.
namespace tenscope {

struct RandomShapeOptions {
    /// One size, or one per mode. Without `max`, the budget of cells sets the upper bounds, and is never exceeded.
    std::vector<std::uint64_t> min = {};
    std::vector<std::uint64_t> max = {};
    double cells = 0x1p29;
    /// 0 gives each mode the same bound; with 1 they rise from half of that to one and a half times; with -1 they fall.
    int slope = 0;
};

/// Each size is uniform within its bounds.
Shape randomShape(std::size_t order, const RandomShapeOptions& options, std::uint64_t seed);

/// A shape as it was asked for: 20x20x43, Nx64xN or random:4.
class ShapePattern {
public:
    explicit ShapePattern(std::string_view text, RandomShapeOptions random = {});

    bool isRandom() const { return m_randomOrder > 0; }
    bool hasSymbol(std::string_view name) const;

    /// `sizes` holds a value for each symbol.
    Shape resolve(const Settings& sizes, std::uint64_t seed) const;

private:
    std::vector<std::string> m_parts;
    std::size_t m_randomOrder = 0;
    RandomShapeOptions m_random;
};

/// With the modes that are not locked multiplied by a factor.
Shape scaledShape(const Shape& shape, const std::set<std::size_t>& locked, double factor);

/// With the modes that are not locked drawn anew, around the mean of their sizes.
Shape rolledShape(const Shape& shape, const std::set<std::size_t>& locked, std::uint64_t seed);

} // namespace tenscope
