#pragma once

#include "core/base/Parameter.h"
#include "core/tensor/build/TensorBuilder.h"

#include <filesystem>

namespace tenscope {

/// A user's own generator: a program that writes a tensor file.
struct CommandSource {
    /// As CommandTemplate takes it.
    std::string command;
    /// Where it runs.
    std::filesystem::path directory;
    std::uint64_t seed = 1;
    Settings settings = {};
    /// Unset to take it from the output. Only a given shape can show that a last index is never used.
    std::optional<Shape> shape = {};
    /// If set, the shape follows the settings: each size is a number, or the name of a parameter.
    std::vector<std::string> shapeTerms = {};

    /// With the shape as a user types it: "24x24", "n x n" for a parameter n, or nothing. Throws a UsageError.
    CommandSource withTypedShape(std::string_view text) const;
    /// Whether that text names one of the command's parameters.
    bool shapeWouldFollow(std::string_view text) const;
    /// "{n}x24" or "24x24"; empty if there is none.
    std::string typedShape(std::string_view separator = "x") const;
    /// The one that the command is told and must keep to. Unset if it is taken from the output.
    std::optional<Shape> currentShape() const;
    /// The program and its arguments.
    std::vector<std::string> words(std::string_view out) const;

    /// The script's name, or else the program's.
    std::string name() const;

    /// The file whose saving should run it again: the first among its words that exists, a program on the PATH aside.
    std::optional<std::filesystem::path> script() const;

    bool operator==(const CommandSource&) const = default;
};

/// Runs the command, and parses its output as it comes; a bad line ends the command. The last lines of its error output
/// become notes, or the details of the Error.
ReadResult runCommand(const CommandSource& source, const Context& context);

} // namespace tenscope
