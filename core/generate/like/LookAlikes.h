#pragma once

#include "core/generate/like/Sketch.h"
#include "core/tensor/build/EntrySink.h"

namespace tenscope {

// The two ways to make a tensor from a sketch. Together they are method 1, whose results never change.

struct LookAlikeRequest {
    const Sketch& sketch;
    /// Of the sketch's order.
    Shape shape;
    /// At most as many as the shape has cells. A sketch without entries takes none.
    std::uint64_t entries;
    std::uint64_t seed;
};

/// For any order: it keeps the coarse grid, the sizes of the slices and the numbers of distinct index tuples.
void dealByFibers(const LookAlikeRequest& request, EntrySink& sink, const Context& context);

/// For a square matrix: it keeps the coarse grid, the sizes of the rows and columns, the symmetry, the diagonal and the
/// band. A symmetric one may lack an entry of those asked for.
void dealSquare(const LookAlikeRequest& request, const SquareSketch& square, EntrySink& sink, const Context& context);

} // namespace tenscope
