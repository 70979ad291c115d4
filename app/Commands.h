#pragma once

#include "app/Console.h"

// What each command is told, and the function that carries it out. All of them throw an Error for trouble.
namespace tenscope::app {

/// How to read any tensor that a command names.
struct ReadArguments {
    ReadOptions options;
    std::vector<std::string> steps;

    Input inputFor(const std::string& path) const { return {TensorFileSource{path, options}, steps}; }
};

struct InfoArguments {
    std::string source;
    bool json = false;
};

struct RenderArguments {
    std::string source;
    std::string picture;
    /// The rows, then the columns.
    std::vector<std::size_t> axes;
    View view;
    FigureOptions figure;
};

struct ConvertArguments {
    std::string source;
    std::string target;
};

struct GenerateArguments {
    std::string name;
    std::optional<Shape> shape;
    std::uint64_t seed = 1;
    Settings settings;
    std::vector<std::string> steps;
    std::string target;
};

void runInfo(const InfoArguments& arguments, const ReadArguments& reading, Console& console);
void runRender(const RenderArguments& arguments, const ReadArguments& reading, Console& console);
void runConvert(const ConvertArguments& arguments, const ReadArguments& reading, Console& console);
void runGenerate(const GenerateArguments& arguments, Console& console);

/// Returns when the window is closed.
void runWindow(const std::vector<std::string>& sources, const ReadArguments& reading,
               std::optional<MemoryBudget> budget);

} // namespace tenscope::app
