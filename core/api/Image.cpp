#include "core/recipe/Options.h"
#include "core/recipe/TypedView.h"
#include "core/tenscope.h"
#include "core/tensor/ScopedNumbering.h"

#include <png.h>

namespace tenscope {

Image picture(const TensorPtr& tensor, const Settings& flags, Numbering numbering, const Context& context)
{
    const ScopedNumbering scope(numbering);
    const auto given = [&](std::string_view name) { return flags.contains(name) ? flags.find(name)->second : ""; };
    std::vector<std::string_view> known{"axes", "select"};
    Recipe recipe;
    for (const Option& option : pictureOptions()) {
        const bool changesPixels = (option.group == Option::Group::Colors && option.key.starts_with("/view")) ||
                                   option.key == "/figure/size" || option.key == "/figure/background";
        if (changesPixels && !option.flag.empty() && flags.contains(known.emplace_back(option.flagName().substr(2)))) {
            atPlace(known.back(), [&] { option.set(recipe, given(known.back())); });
        }
    }
    for (const auto& flag : flags) {
        if (std::ranges::count(known, flag.first) == 0) {
            throw UsageError(unknownName("flag", flag.first, known));
        }
    }
    const View view = TypedView{given("axes"), given("select")}.appliedTo(recipe.view, tensor->info());
    const Plane plane = resolvePlane(*tensor, view, context);
    const Frame frame =
        renderFrame({tensor, summaryOf(*tensor, context), plane, plane.visible({}), view.colors, recipe.figure.size,
                     recipe.figure.paper == Paper::Dark ? Background::Dark : Background::Light},
                    context);
    Image image{frame.shades.cols, frame.shades.rows, {}};
    for (const std::uint8_t shade : cv::Mat_<std::uint8_t>(frame.shades)) {
        for (const unsigned shift : {16U, 8U, 0U}) {
            image.pixels.push_back(static_cast<std::uint8_t>(frame.palette[shade] >> shift));
        }
    }
    return image;
}

void writePng(const Image& image, const std::filesystem::path& path)
{
    requirePictureSize({image.width, image.height});
    png_image png{};
    png.version = PNG_IMAGE_VERSION;
    png.width = image.width;
    png.height = image.height;
    png.format = PNG_FORMAT_RGB;
    if (image.pixels.size() != std::size_t{3} * png.width * png.height) {
        throw UsageError("an image needs three bytes for each pixel");
    }
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
    std::string bytes(size, '\0');
    if (png_image_write_to_memory(&png, bytes.data(), &size, 0, image.pixels.data(), 0, nullptr) == 0) {
        throw Error(std::string("the picture could not be encoded: ") + png.message);
    }
    atPlace(path.string(), [&] { writeFile(path, std::string_view(bytes).substr(0, size)); });
}

} // namespace tenscope
