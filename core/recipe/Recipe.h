#pragma once

#include "core/generate/Generators.h"
#include "core/io/ReadOptions.h"
#include "core/recipe/CommandSource.h"
#include "core/recipe/FigureOptions.h"
#include "core/render/view/View.h"

#include <filesystem>
#include <variant>

namespace tenscope {

struct TensorFileSource {
    /// "-" is standard input.
    std::filesystem::path path;
    ReadOptions options = {};

    bool operator==(const TensorFileSource&) const = default;
};

using Source = std::variant<TensorFileSource, GeneratorSource, CommandSource>;

/// Where a tensor comes from, and what is done to it.
struct Input {
    Source source;
    /// As a user types them: "permute 3,1,2".
    std::vector<std::string> steps = {};

    const GeneratorSource* generator() const { return std::get_if<GeneratorSource>(&source); }
    const TensorFileSource* file() const { return std::get_if<TensorFileSource>(&source); }

    const CommandSource* command() const { return std::get_if<CommandSource>(&source); }

    /// The name of the file without its folder, of the generator, or of the command's script.
    std::string name() const;

    bool operator==(const Input&) const = default;
};

/// All that decides a picture. The window edits one, the command line builds one from its flags, and undo is a stack
/// of them; so whatever the window shows, the command line can draw.
struct Recipe {
    Input input;
    View view = {};
    FigureOptions figure = {};
    /// If set, the picture is of the difference from the input, A, to this, B.
    std::optional<Input> reference = {};
    /// For a recipe that a picture carries: fingerprintOf() the input's tensor, and the reference's.
    std::vector<std::string> fingerprints = {};

    /// Those that loading it would run.
    std::vector<CommandSource> commands() const;

    /// With the view that suits the input.
    static Recipe of(Input input);

    bool operator==(const Recipe&) const = default;
};

} // namespace tenscope
