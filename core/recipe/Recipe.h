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

    /// The source's title and the steps: "model.npz: layer1 › reorder rcm".
    std::string title() const;
    /// "narrow 1 1:9 › reorder rcm". A step with long arguments is cut, and those that only name or label give way to
    /// others.
    std::string describeSteps() const;
    /// The files whose content decides the tensor: the source's, and those that steps read.
    std::vector<std::filesystem::path> files() const;
    /// Whether that file is among them, under any name.
    bool reads(const std::filesystem::path& file) const;
    /// Throws a UsageError if writing the tensor to that file would destroy more than the source that it replaces: the
    /// other members of an archive, or a file that is being appended to while it is read.
    void requireReplaceable(const std::filesystem::path& output) const;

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
    /// Set in a recipe that a picture carries: the fingerprints of the input's tensor and of the reference's.
    std::vector<std::string> fingerprints = {};
    /// In a figure of several tensors, this recipe is the first panel and holds the figure's options, and these follow.
    /// Of their own figure options, only the names and the labels of the modes count.
    std::vector<Recipe> morePanels = {};

    /// A recipe for each panel, none of which has further ones; and the reverse.
    std::vector<Recipe> panels() const;
    static Recipe ofPanels(std::vector<Recipe> panels);

    /// The input and the reference of each panel.
    std::vector<Input> inputs() const;

    /// The files of all those inputs.
    std::vector<std::filesystem::path> files() const;
    /// Throws a UsageError if that is one of them. Call it before writing anything that is not meant to take their
    /// place.
    void requireNotRead(const std::filesystem::path& output) const;
    /// The commands that loading it would run.
    std::vector<CommandSource> commands() const;

    /// A recipe with the view that suits the input.
    static Recipe of(Input input);

    bool operator==(const Recipe&) const = default;
};

} // namespace tenscope
