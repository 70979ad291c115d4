#pragma once

#include "core/recipe/FigureOptions.h"
#include "core/render/view/View.h"
#include "core/source/CommandSource.h"
#include "core/source/Source.h"
#include "core/source/TensorFileSource.h"

#include <filesystem>

namespace tenscope {

/// Where a tensor comes from, and what is done to it.
struct Input {
    Source source;
    /// As a user types them: "permute 3,1,2".
    std::vector<std::string> steps = {};

    std::string name() const { return source->name(); }
    /// The files whose content decides the tensor: the source's, and those that steps read.
    std::vector<std::filesystem::path> files() const;
    /// Whether that file is among them, under any name.
    bool reads(const std::filesystem::path& file) const;
    /// Throws a UsageError if it is. Call this before writing anything that is not meant to take their place.
    void requireNotRead(const std::filesystem::path& output) const;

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

    /// Those of the input and of the reference.
    std::vector<std::filesystem::path> files() const;
    /// The commands that loading it would run.
    std::vector<CommandSource> commands() const;

    /// With the view that suits the input.
    static Recipe of(Input input);

    bool operator==(const Recipe&) const = default;
};

} // namespace tenscope
