#pragma once

#include "core/render/bins/EntrySupply.h"
#include "core/render/color/ColorScale.h"
#include "core/render/color/Palette.h"
#include "core/render/layouts/Profile.h"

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
    /// Null to scan the tensor.
    std::shared_ptr<EntrySupply> supply = {};
    /// Set if the tensor is a differenceTensor().
    ComparedPtr compared = {};
};

/// A picture of the data alone, with all that it takes to put axes, a color bar and a readout around it.
struct Frame {
    Viewport viewport;
    BinGrid grid;
    ColorScale scale;
    Palette palette;
    /// 8 bits per pixel, each a place in the palette.
    cv::Mat shades;
    /// The readout looks cells up in it. Null in the tiles of a sweep.
    TensorPtr tensor = {};
    Marks marks = {};
    /// Along the rows and along the columns, or none.
    std::vector<Profile> edges = {};
    /// The whole plane in small, while the viewport is not that.
    std::shared_ptr<const Frame> overview = {};
    /// For a vector that runs across: the least and the greatest value in each bin; NaN if one is not finite.
    std::vector<ValueRange> stems = {};
    ComparedPtr compared = {};
    /// Where two tensors stand side by side: this frame is A's, and that one B's.
    std::shared_ptr<const Frame> twin = {};
    std::shared_ptr<const KernelSurvey> kernelOverlay = {};
    /// Per pixel, for blocks and groups: one of KernelMark.
    cv::Mat kernelMarks = {};

    /// Every entry of the tensor is 1.
    bool isOfOnes = false;

    /// Whether the colors only tell stored from absent, which needs neither a color bar nor numbers in the cells.
    bool isPattern() const { return grid.quantity().show == Show::Pattern || (isOfOnes && grid.quantity().cellByCell); }

    bool isEmpty() const
    {
        return !scale.positive && !scale.negative && !scale.hasZero && !scale.hasNonFinite && scale.nonzeroBins == 0;
    }
};

using FramePtr = std::shared_ptr<const Frame>;

bool holdsOnlyOnes(const Summary& summary);

/// View to bins to colors. The same request gives the same pixels on any number of threads.
Frame renderFrame(const FrameRequest& request, const Context& context = {});

/// The stages of renderFrame(), for pictures that share a scale. The budget must have room for `copies` of the grid.
BinGrid emptyGrid(const FrameRequest& request, const Context& context, std::size_t copies = 1,
                  BinGrid::Clearing clearing = BinGrid::Clearing::AtOnce);
BinGrid binEntries(const FrameRequest& request, const Context& context);

Frame colorBins(BinGrid grid, const FrameRequest& request, const ColorScale& scale);
std::vector<Frame> colorTogether(std::vector<BinGrid> grids, const FrameRequest& request);

/// Among frames that were colored together, the one whose color bar has the marks of all.
const Frame& keyOf(std::span<const Frame> frames);

/// Computes Frame::stems.
std::vector<ValueRange> stemsOf(const SparseTensor& tensor, const BinGrid& grid, const Context& context,
                                EntrySupply* supply = nullptr);

/// The options with the frame's quantity and range written in, so that other pictures get the same colors.
ColorOptions lockedTo(ColorOptions options, const Frame& frame);

/// Throws a LimitError unless each side is from 1 to kMaxPictureSide.
void requirePictureSize(PixelSize size);

/// Parses a size such as 1024x768, the width first.
PixelSize parsePictureSize(std::string_view text);

} // namespace tenscope
