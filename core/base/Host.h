#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace tenscope {

struct Context;

/// Eight bits per pixel, row by row; 0 is black.
struct GrayPicture {
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> pixels;
};

struct ProgramCall {
    /// The program and its arguments. No shell sees them.
    std::vector<std::string> words;
    std::filesystem::path directory;
    /// The file that gets its standard output.
    std::filesystem::path output;
};

/// What the core library cannot do itself, and is given from above. Where a function is missing, what needs it fails
/// with a message.
struct Host {
    std::function<GrayPicture(const std::filesystem::path&)> readPicture;
    /// Returns the end of the program's error output. If it fails, throws an Error that has that as its details.
    std::function<std::string(const ProgramCall&, const Context&)> runProgram;
    /// The recipe that a PNG or SVG file carries; empty if it has none.
    std::function<std::string(const std::filesystem::path&)> readCarriedRecipe = {};
};

} // namespace tenscope
