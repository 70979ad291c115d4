#include "core/render/Frame.h"

#include "core/render/Raster.h"

#include <fmt/core.h>

namespace tenscope {

BinGrid binEntries(const FrameRequest& request, const Context& context)
{
    requirePictureSize(request.size);
    const Plane& plane = request.plane;
    BinAxis rows(request.viewport.rows, plane.rows(), request.size.height, request.colors.binPixels);
    BinAxis columns(request.viewport.columns, plane.columns(), request.size.width, request.colors.binPixels);
    constexpr double kBytesPerBin = 24;
    constexpr double kBytesPerPixel = 6; // Its shade, and the figure that it ends up in.
    context.memory.require((kBytesPerBin * static_cast<double>(rows.count() * columns.count())) +
                               (kBytesPerPixel * request.size.width * request.size.height),
                           fmt::format("a picture of {}x{}", request.size.width, request.size.height));

    const Quantity quantity = chooseQuantity(request.colors, *request.tensor, request.summary, plane,
                                             rows.shift() == 0 && columns.shift() == 0);
    BinGrid grid(plane, std::move(rows), std::move(columns), quantity);
    grid.add(request.tensor->candidates(grid.covered()), context);
    return grid;
}

Frame colorBins(BinGrid grid, const Viewport& viewport, const ColorScale& scale, const Palette& palette)
{
    cv::Mat shades = rasterize(grid, scale);
    return {viewport, std::move(grid), scale, palette, std::move(shades)};
}

FramePtr renderFrame(const FrameRequest& request, const Context& context)
{
    BinGrid grid = binEntries(request, context);
    const ColorScale scale = chooseScale({&grid, 1}, request.colors);
    context.checkpoint();
    // A sign keeps its colors while panning takes the other out of view.
    const bool isSigned = scale.negative || (grid.quantity().show == Show::Value && !grid.quantity().magnitude &&
                                             request.summary.min < 0);
    auto frame = std::make_shared<Frame>(colorBins(std::move(grid), request.viewport, scale,
                                                   makePalette(request.colors.colorMap, request.background, isSigned)));
    frame->tensor = request.tensor;
    frame->marks = request.marks;
    return frame;
}

void requirePictureSize(PixelSize size)
{
    if (std::min(size.width, size.height) < 1 || std::max(size.width, size.height) > kMaxPictureSide) {
        throw LimitError(fmt::format("each side of a picture must be from 1 to {} pixels", kMaxPictureSide));
    }
}

PixelSize parsePictureSize(std::string_view text)
{
    const auto sides = split(text, "xX");
    const auto width = parseWhole(sides.front());
    const auto height = parseWhole(sides.back());
    if (sides.size() != 2 || !width || !height) {
        throw UsageError(fmt::format("{} is no picture size; write it like 1024x768", inQuotes(text)));
    }
    const auto side = [](std::uint64_t pixels) {
        return static_cast<int>(std::min<std::uint64_t>(pixels, kMaxPictureSide + 1));
    };
    const PixelSize size{side(*width), side(*height)};
    requirePictureSize(size);
    return size;
}

} // namespace tenscope
