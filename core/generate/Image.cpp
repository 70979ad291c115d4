#include "core/base/Host.h"
#include "core/generate/Catalog.h"
#include "core/generate/Cells.h"

#include <opencv2/imgproc.hpp>

namespace tenscope {
namespace {

/// What is shown until a file is chosen: rings that get closer toward the edge.
GrayPicture testPicture()
{
    constexpr int kSide = 256;
    GrayPicture picture{kSide, kSide, {}};
    for (int y = 0; y < kSide; ++y) {
        for (int x = 0; x < kSide; ++x) {
            const int distance = ((x - 128) * (x - 128)) + ((y - 128) * (y - 128));
            picture.pixels.push_back(static_cast<std::uint8_t>(std::min(std::abs((distance / 6 % 512) - 256), 255)));
        }
    }
    return picture;
}

GrayPicture pictureOf(const Arguments& arguments, const Context& context)
{
    const std::string& file = arguments.text("file");
    if (file.empty()) {
        return testPicture();
    }
    if (context.host == nullptr || !context.host->readPicture) {
        throw UsageError("this program cannot read picture files");
    }
    return atPlace(file, [&] { return context.host->readPicture(file); });
}

double imageEntries(const GeneratorRequest& request)
{
    if (request.shape.order() != 2) {
        throw UsageError("a picture makes a matrix, so the shape needs two modes");
    }
    return asEstimate(request.shape.cells() / 2);
}

EntryTrailer runImage(const GeneratorRequest& request, EntrySink& sink, const Context& context)
{
    const Shape& shape = request.shape;
    GrayPicture picture = pictureOf(request.arguments, context);
    // It is averaged down to the shape here, and enlarged below by repeating pixels, so no array follows the cells.
    cv::Mat gray;
    cv::resize(cv::Mat(picture.height, picture.width, CV_8U, picture.pixels.data()), gray,
               {static_cast<int>(std::min<std::uint64_t>(shape[1], picture.width)),
                static_cast<int>(std::min<std::uint64_t>(shape[0], picture.height))},
               0, 0, cv::INTER_AREA);
    if (request.arguments.text("keep") == "dark") {
        cv::bitwise_not(gray, gray);
    }
    cv::threshold(gray, gray, request.arguments.number("threshold") * 255, 0, cv::THRESH_TOZERO);

    const auto addRow = [&](std::uint64_t row, CellList& cells) {
        const auto* pixels = gray.ptr<std::uint8_t>(static_cast<int>(row * gray.rows / shape[0]));
        const auto firstColumnOf = [&](int x) { return ((x * shape[1]) + gray.cols - 1) / gray.cols; };
        for (int x = 0; x < gray.cols; ++x) {
            for (std::uint64_t column = firstColumnOf(x); pixels[x] != 0 && column < firstColumnOf(x + 1); ++column) {
                cells.add({static_cast<Index>(row), static_cast<Index>(column)}, pixels[x]);
            }
        }
    };
    emitByChance(
        {shape[0], 1}, 1, static_cast<double>(shape[1]), RandomStream(0),
        [&](const Cell& cell, CellList& cells) { addRow(cell[0], cells); }, sink, context);
    return {.info = {shape, ValueKind::Integer}};
}

Shape pictureShape(const Arguments& arguments, const Context& context)
{
    const GrayPicture picture = pictureOf(arguments, context);
    return Shape{static_cast<std::uint64_t>(picture.height), static_cast<std::uint64_t>(picture.width)};
}

} // namespace

Generator imageGenerator()
{
    using Type = Parameter::Type;
    return {
        .name = "image",
        .help = "A picture file in gray: the pixels beyond a threshold",
        .parameters = {{"file", "The picture to read, such as logo.png; without one, a pattern of rings", Type::File},
                       {"keep",
                        "Which pixels become entries, worth 1 to 255: dark keeps black ink on white paper",
                        Type::Choice,
                        "dark",
                        {},
                        {},
                        {"dark", "light"}},
                       {"threshold",
                        "How dark or light a pixel must be to be kept: 0.9 keeps only the strongest",
                        Type::Real,
                        "0.5",
                        {0, 1},
                        {0, 1}}},
        .expectedEntries = imageEntries,
        .run = runImage,
        .naturalShape = pictureShape,
        .intents = {{"same-tensor", "A picture needs no random numbers."}},
        .isEstimateRough = true};
}

} // namespace tenscope
