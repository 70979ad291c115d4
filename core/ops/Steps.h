#pragma once

#include "core/ops/StepCall.h"

namespace tenscope {

/// A row of the table of steps, each of which makes a tensor from another. `--step`, the window's list and the help are
/// derived from it.
struct Step {
    struct Argument {
        enum class Type : std::uint8_t {
            Plain,
            Modes,   ///< One or several.
            Indices, ///< Indices, ranges or labels, between commas.
            Expression,
            File,
            Labels, ///< A list between commas, or a file.
        };

        std::string_view name;
        Type type = Type::Plain;
        bool optional = false;
        /// What the step's form shows in the empty field.
        std::string_view example = {};
    };

    std::string_view name;
    std::string_view help;
    /// In the order in which they are typed after the name.
    std::vector<Argument> arguments;
    /// It looks at one entry at a time, so it could also work on a stream.
    bool entryByEntry;
    TensorPtr (*apply)(const StepCall&);
    /// The step in plain words, and the heading under which the window offers it.
    std::string_view title = {};
    std::string_view group = {};
    /// The first version of the recipe format that knows it.
    int since = 1;

    /// "select MODE INDEX"
    std::string usage() const;
};

std::span<const Step> steps();

/// A step was refused. The message names it, and the reason.
class StepError : public Error {
public:
    StepError(std::string_view step, const Error& cause);

    bool isOverLimit() const { return m_overLimit; }

private:
    bool m_overLimit;
};

/// Applies a step as a recipe holds it, such as "permute 3,1,2", which counts from 1. Throws a StepError.
TensorPtr applyStep(const SparseTensor& tensor, std::string_view text, const Context& context = {},
                    std::vector<Note>* notes = nullptr);

} // namespace tenscope
