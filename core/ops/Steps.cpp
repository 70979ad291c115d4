#include "core/ops/Steps.h"

#include "core/ops/Fibers.h"
#include "core/ops/Modes.h"
#include "core/tensor/Numbering.h"

namespace tenscope {

std::string Step::usage() const
{
    std::string text(name);
    for (const Parameter& parameter : parameters) {
        text.append(" ").append(parameter.name);
    }
    return text;
}

std::span<const Step> steps()
{
    static const auto kSteps = std::to_array<Step>({
        {"select",
         "Keep one index of a mode, and drop the mode",
         {{"MODE", "The mode to drop"}, {"INDEX", "The index to keep"}},
         true,
         [](const SparseTensor& tensor, const Arguments& arguments, const Context& context) {
             return selectSlice(tensor, parseMode(arguments.text("MODE")), parseIndex(arguments.text("INDEX")),
                                context);
         }},
        {"permute",
         "Put the modes in a new order, such as 3,1,2",
         {{"MODES", "All the modes, in their new order"}},
         true,
         [](const SparseTensor& tensor, const Arguments& arguments, const Context& context) {
             return permuteModes(tensor, parseModes(arguments.text("MODES")), context);
         }},
        {"fibers",
         "Give each last-mode fiber that has entries one row",
         {},
         false,
         [](const SparseTensor& tensor, const Arguments&, const Context& context) {
             return stackFibers(tensor, context);
         }},
    });
    return kSteps;
}

TensorPtr applyStep(const SparseTensor& tensor, std::string_view text, const Context& context)
{
    try {
        const auto typed = words(text);
        const Step& step = findRow(steps(), typed.empty() ? "" : typed[0], "step");
        if (typed.size() <= step.parameters.size() || (step.parameters.empty() && typed.size() > 1)) {
            throw UsageError("write it as '" + step.usage() + "'");
        }
        Settings settings;
        for (std::size_t i = 0; i < step.parameters.size(); ++i) {
            // The last argument takes the rest of the text, which may hold blanks.
            const auto* end = i + 1 == step.parameters.size() ? typed.back().end() : typed[i + 1].end();
            settings.emplace(step.parameters[i].name, std::string_view(typed[i + 1].begin(), end));
        }
        return step.apply(tensor, Arguments(step.parameters, settings), context);
    } catch (const Error& error) {
        throw StepError("step " + inQuotes(text) + ": " + error.what());
    }
}

} // namespace tenscope
