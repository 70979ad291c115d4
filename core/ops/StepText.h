#pragma once

#include "core/ops/Steps.h"
#include "core/tensor/Numbering.h"

#include <filesystem>

namespace tenscope {

/// A step as it is typed, taken apart. Blanks separate its arguments, except beside a comma or in quotes, and the last
/// argument is all the rest.
class StepText {
public:
    /// Throws a UsageError if there is no such step, or if it has too many arguments or too few.
    explicit StepText(std::string_view text);

    /// From the fields of a form. Optional arguments at the end may be empty.
    StepText(const Step& step, std::vector<std::string> arguments);

    const Step& step() const { return *m_step; }
    const std::vector<std::string>& arguments() const { return m_arguments; }
    std::string toString() const;

    void renumber(Numbering from, Numbering to);
    /// Puts the numbers that they have in this tensor in place of mode names and labels.
    void replaceNames(const SparseTensor& tensor);
    /// See kIndexMark.
    void dropIndexMarks();

private:
    friend std::string withStepFile(std::string_view, const std::function<std::string(const std::string&)>&);

    const Step* m_step;
    std::vector<std::string> m_arguments;
};

/// Throws a StepError if the text is no step.
StepText parsedStep(std::string_view stored);

/// The step with numbers in place of mode names and labels. Throws a StepError if the tensor lacks one of them.
std::string numberedStep(std::string_view stored, const TensorInfo& info);

/// The step as a recipe's file holds it.
std::string savedStep(std::string_view stored);

/// What the user typed, as a recipe holds it: counting from 1. Throws a StepError.
std::string storedStep(std::string_view typed, Numbering numbering = userNumbering());

/// The reverse. A faulty step is shown as it is.
std::string shownStep(std::string_view stored);

/// The step with `convert` applied to the file that it names, if any.
std::string withStepFile(std::string_view text, const std::function<std::string(const std::string&)>& convert);

/// The step that gives cells the value which the user typed, or that erases them if that is blank.
std::string stepToAssign(const Selection& cells, std::string_view value);

} // namespace tenscope
