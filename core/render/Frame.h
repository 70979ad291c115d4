#pragma once

#include "core/render/ColorScale.h"
#include "core/render/Palette.h"

#include <opencv2/core/mat.hpp>

namespace tenscope {

struct FrameRequest {
    TensorPtr tensor;
    Summary summary;
    Plane plane;
    Viewport viewport;
    ColorOptions colors;
    /// The viewport is stretched to exactly this.
    PixelSize size;
    Background background = Background::Light;
    Marks marks = {};
};

/// A picture of the data alone, with all that it takes to put axes, a color bar and a readout around it.
struct Frame {
    Viewport viewport;
    BinGrid grid;
    ColorScale scale;
    Palette palette;
    /// 8 bits per pixel, each a place in the palette.
    cv::Mat shades;
    /// For the readout. A sheet's tiles do without.
    TensorPtr tensor = {};
    Marks marks = {};

    bool isEmpty() const { return !scale.positive && !scale.negative && !scale.hasZero && !scale.hasNonFinite; }
};

using FramePtr = std::shared_ptr<const Frame>;

/// View to bins to colors. The same request gives the same pixels on any number of threads.
FramePtr renderFrame(const FrameRequest& request, const Context& context = {});

/// Its two halves, for pictures that share a scale.
BinGrid binEntries(const FrameRequest& request, const Context& context);
Frame colorBins(BinGrid grid, const Viewport& viewport, const ColorScale& scale, const Palette& palette);

/// Throws a LimitError unless each side is from 1 to kMaxPictureSide.
void requirePictureSize(PixelSize size);

/// From 1024x768, the width first.
PixelSize parsePictureSize(std::string_view text);

} // namespace tenscope
