#pragma once

#include "core/render/Frame.h"

// What the montage and the 3D view share: a third mode, and a grid for each stretch of it.
namespace tenscope {

/// The third mode of a view, and what is seen of it.
struct Depth {
    /// Where the view has a slice of that mode, all its indices are seen, and that one is marked.
    Depth(const View& view, const Plane& plane);

    std::size_t mode;
    IndexRange range;
    std::optional<std::uint64_t> marked;
};

/// One grid for each of the layers, which are ranges of `mode` in rising order. It takes one pass over the entries.
std::vector<BinGrid> binLayers(FrameRequest request, std::size_t mode, std::span<const IndexRange> layers,
                               const Context& context);

/// The slices on one page of a montage.
struct SlicePage {
    std::vector<IndexRange> slices;
    /// From 0.
    std::uint64_t page = 0;
    std::uint64_t pages = 1;
    /// On all pages.
    std::uint64_t total = 0;
};

/// The page that the view asks for, or the last; or else the one with the marked slice.
SlicePage pageOfSlices(const SparseTensor& tensor, const View& view, const Plane& plane, std::size_t perPage,
                       const Context& context);

} // namespace tenscope
