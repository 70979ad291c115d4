#pragma once

#include "core/render/color/ColorScale.h"

#include <opencv2/core/mat.hpp>

namespace tenscope {

/// One shade per bin.
cv::Mat shadeBins(const BinGrid& grid, const ColorScale& scale);

/// One shade per pixel: the bins, enlarged by nearest neighbor. In a nearly empty picture, a lone bin that would be
/// smaller than 3 x 3 pixels grows to that, over the background only.
cv::Mat rasterize(const BinGrid& grid, const ColorScale& scale);

} // namespace tenscope
