#pragma once

#include "core/lab/ModeProfile.h"
#include "core/recipe/Recipe.h"

namespace tenscope {

/// What a generator does over many seeds that one tensor would hide. It looks at nothing but the tensors, so it works
/// for any generator and any command.
struct BiasReport {
    struct Finding {
        enum class Kind : std::uint8_t { Empty, NeverFilled, PileUp };

        Kind kind;
        std::size_t mode;
        /// Where to point in the mode's plot.
        std::vector<std::uint64_t> indices;
        std::string text;
    };

    std::size_t seeds = 0;
    /// One per mode.
    std::vector<ModeProfile> profiles = {};
    std::vector<std::string> modeNames = {};
    /// Empty until all seeds have run.
    std::vector<Finding> findings = {};
    /// What the study could not see.
    std::vector<std::string> limits = {};
    bool complete = false;

    /// The findings' texts, or a sentence that says that there are none; and then the limits.
    std::vector<std::string> sentences() const;
};

/// Runs 32 seeds from the input's own on, or 256 if a built-in generator's tensors are small.
/// `onPartial` gets the profiles so far, now and then.
BiasReport studyBias(const Input& input, const Context& context,
                     const std::function<void(const BiasReport&)>& onPartial = {});

} // namespace tenscope
