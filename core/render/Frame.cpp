#include "core/render/Frame.h"

#include "core/render/color/Raster.h"

#include <fmt/format.h>

namespace tenscope {

bool holdsOnlyOnes(const Summary& summary)
{
    return summary.min == 1 && summary.max == 1 && summary.nonFinite == 0;
}

BinGrid emptyGrid(const FrameRequest& request, const Context& context, std::size_t copies, BinGrid::Clearing clearing)
{
    requirePictureSize(request.size);
    const Plane& plane = request.plane;
    BinAxis rows(request.viewport.rows, plane.rows(), request.size.height, request.colors.binPixels);
    BinAxis columns(request.viewport.columns, plane.columns(), request.size.width, request.colors.binPixels);
    constexpr double kBytesPerBin = 24;
    constexpr double kBytesPerPixel = 6; // Its shade, and the figure that it ends up in.
    context.memory.require((kBytesPerBin * static_cast<double>(rows.count() * columns.count() * copies)) +
                               (kBytesPerPixel * request.size.width * request.size.height),
                           fmt::format("a picture of {}x{}", request.size.width, request.size.height));

    ColorOptions colors = request.colors;
    if (request.compared) {
        colors.show = Show::Value;
        colors.part = Part::Real;
        colors.reduce = request.compared->options.showsErrors() ? colors.reduce : Reduce::Max;
    }
    Quantity quantity =
        chooseQuantity(colors, *request.tensor, request.summary, plane, rows.shift() == 0 && columns.shift() == 0);
    if (request.compared) {
        quantity.compares =
            request.compared->options.showsErrors() ? request.compared->options.show : CompareOptions::Show::Kinds;
    }
    return {plane, std::move(rows), std::move(columns), quantity, clearing};
}

BinGrid binEntries(const FrameRequest& request, const Context& context)
{
    BinGrid grid = emptyGrid(request, context, 1, BinGrid::Clearing::WhenFilled);
    fillGrids({&grid, 1}, *request.tensor, request.supply.get(), context);
    grid.clearIfUnset();
    return grid;
}

Frame colorBins(BinGrid grid, const FrameRequest& request, const ColorScale& scale)
{
    // A sign keeps its colors while panning takes the other out of view.
    const Quantity quantity = grid.quantity();
    const bool mayBeNegative = quantity.part == Part::Real ? request.summary.min < 0 : quantity.part != Part::Magnitude;
    const bool isSigned = scale.negative || quantity.compares || (quantity.show == Show::Value && mayBeNegative);
    const bool isNegative =
        quantity.part == Part::Real && request.summary.max <= 0 && !scale.positive && !quantity.compares;
    using enum PaletteUse::Signs;
    const PaletteUse use{isSigned ? (isNegative ? Negative : Both) : Positive, scale.isFilled(),
                         quantity.show != Show::Value, request.colors.isReversed, scale.onlyNumber > 0};
    cv::Mat shades = rasterize(grid, scale);
    Frame frame{request.viewport, std::move(grid), scale,
                scale.showsKinds ? (quantity.showsFill ? fillPalette : kindsPalette)(request.background)
                                 : makePalette(request.colors.colorMap, request.background, use),
                std::move(shades)};
    frame.isOfOnes =
        holdsOnlyOnes(request.summary) && quantity.part == Part::Real && !quantity.compares && !quantity.showsFill;
    frame.tensor = request.tensor;
    frame.compared = request.compared;
    return frame;
}

Frame renderFrame(const FrameRequest& request, const Context& context)
{
    BinGrid grid = binEntries(request, context);
    const ColorScale scale = chooseScale({&grid, 1}, request.colors);
    context.checkpoint();
    return colorBins(std::move(grid), request, scale);
}

std::vector<Frame> colorTogether(std::vector<BinGrid> grids, const FrameRequest& request)
{
    const ColorScale scale = chooseScale(grids, request.colors);
    std::vector<Frame> frames;
    frames.reserve(grids.size());
    for (BinGrid& grid : grids) {
        frames.push_back(colorBins(std::move(grid), request, scale));
    }
    return frames;
}

const Frame& keyOf(std::span<const Frame> frames)
{
    return *std::ranges::min_element(frames, {}, [](const Frame& frame) { return frame.grid.quantity().cellByCell; });
}

std::vector<ValueRange> stemsOf(const SparseTensor& tensor, const BinGrid& grid, const Context& context,
                                EntrySupply* supply)
{
    std::vector<ValueRange> stems(grid.columns().count(), {0, 0});
    for (const auto& [reduce, end] : {std::pair{Reduce::Min, &ValueRange::low}, {Reduce::Max, &ValueRange::high}}) {
        BinGrid ends(grid.plane(), grid.rows(), grid.columns(),
                     {.show = Show::Value, .reduce = reduce, .part = grid.quantity().part});
        fillGrids({&ends, 1}, tensor, supply, context);
        for (std::size_t bin = 0; bin < stems.size(); ++bin) {
            stems[bin].*end = ends.count(0, bin) > 0 ? ends.number(0, bin) : 0;
        }
    }
    return stems;
}

ColorOptions lockedTo(ColorOptions options, const Frame& frame)
{
    const ColorScale& scale = frame.scale;
    options.show = frame.grid.quantity().show;
    options.reduce = options.show == Show::Value ? frame.grid.quantity().reduce : options.reduce;
    options.scale = scale.logarithmic ? Scale::Log : Scale::Linear;
    if (!options.range && (scale.positive || scale.negative)) {
        const ColorScale::Arm none{0, 0};
        // The range is also a text to read and edit.
        const auto rounded = [](double end) { return parseReal(formatRounded(end + 0.0, 3)).value_or(end); };
        const ValueRange range{rounded(scale.negative ? -scale.negative->high : scale.positive.value_or(none).low),
                               rounded(scale.positive ? scale.positive->high : -scale.negative.value_or(none).low)};
        options.range =
            range.low < range.high ? range : ValueRange{std::min(range.low, 0.0), std::max(range.high, 0.0)};
    }
    return options;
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
