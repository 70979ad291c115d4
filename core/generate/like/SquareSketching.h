#pragma once

#include "core/generate/like/Sketch.h"

namespace tenscope {

/// Of a square matrix, in the bins of the sketch.
SquareSketch sketchSquare(const SparseTensor& matrix, const Sketch& sketch, const Context& context);

/// Strips that lie farther from the diagonal than this are placed by their bins alone.
inline std::uint64_t reachOfDiagonal(const Sketch& sketch)
{
    return 2 * sketch.shape[0] / sketch.binsOf(0);
}

} // namespace tenscope
