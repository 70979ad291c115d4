#pragma once

#include "core/render/Frame.h"

// A frame's bins, in words.
namespace tenscope {

/// "(12, 40, 17) = 3.5"
std::string describeCell(const SparseTensor& tensor, const std::vector<Index>& coordinate);

struct BinPlace {
    std::size_t row = 0;
    std::size_t column = 0;
};

/// The bin that a pixel shows. Around a lone bin that was grown, that is the lone bin.
BinPlace binAtPixel(const Frame& frame, int x, int y);

/// "(12, 40, 17) = 3.5", "(12, 41, 17) absent", or for several cells their ranges, entry count and quantity.
std::string describeBin(const SparseTensor& tensor, const BinGrid& grid, BinPlace bin);
/// In a comparison, a cell has both its values. `grid` may be that of any panel in the scene whose key frame is given.
std::string describeBin(const Frame& frame, BinPlace bin);
std::string describeBin(const Frame& key, const BinGrid& grid, BinPlace bin);

/// What to print in a bin that is not empty, with at most `digits` significant digits.
std::string binLabel(const Frame& frame, BinPlace bin, int digits);

/// What was done with the modes that are no axis, and how large a bin is: "mode 3 = 17 · bins of 16 × 16".
/// A montage or a 3D view names its third mode, and a 3D view that mode's bins.
std::string describeFrame(const Frame& frame, std::optional<std::size_t> depthMode = {},
                          std::optional<int> depthShift = {});

} // namespace tenscope
