#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace tenscope {

/// Eight bits per pixel, row by row; 0 is black.
struct GrayPicture {
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> pixels;
};

/// What the core library cannot do itself, and is given from above. Where a function is missing, what needs it fails
/// with a message.
struct Host {
    std::function<GrayPicture(const std::filesystem::path&)> readPicture;

    /// The recipe that a PNG or SVG file carries; empty if it has none.
    std::function<std::string(const std::filesystem::path&)> readCarriedRecipe;
};

} // namespace tenscope
