#include "core/ops/Steps.h"

#include "core/analysis/CheckTable.h"
#include "core/ops/Assignment.h"
#include "core/ops/Elementwise.h"
#include "core/ops/Expression.h"
#include "core/ops/Fibers.h"
#include "core/ops/Growth.h"
#include "core/ops/Modes.h"
#include "core/ops/Reduction.h"
#include "core/ops/Reshape.h"
#include "core/ops/StepText.h"
#include "core/ops/order/Renumbering.h"

#include <fmt/format.h>

namespace tenscope {
namespace {

std::string expressionOf(const StepCall& call, std::size_t place)
{
    return numberedExpression(call.arguments[place], call.tensor.info());
}

TensorPtr applyFill(const StepCall& call)
{
    if (call.number(0).imag() != 0) {
        throw UsageError("a fill value is real");
    }
    return call.tensor.withFill(call.number(0).real());
}

TensorPtr applyDropZeros(const StepCall& call)
{
    if (const double fill = call.tensor.info().fill; fill != 0) {
        call.notes.push_back(
            {Note::Topic::Values, "any zeros that were dropped are now worth the fill value " + formatExact(fill)});
    }
    return dropZeros(call.tensor, call.context);
}

TensorPtr applyCompact(const StepCall& call)
{
    if (!call.arguments.empty()) {
        return compactTogether(call.tensor, call.modes(0), call.context);
    }
    if (compactingMisaligns(call.tensor, call.context)) {
        call.notes.push_back(
            {Note::Topic::Layout,
             fmt::format(
                 "compact has renumbered the rows and the columns differently; 'compact {},{}' keeps them aligned",
                 toUser(0), toUser(1))});
    }
    return compact(call.tensor, {}, call.context);
}

} // namespace

std::string Step::usage() const
{
    std::string text(name);
    for (const Argument& argument : arguments) {
        text += argument.optional ? fmt::format(" [{}]", argument.name) : fmt::format(" {}", argument.name);
    }
    return text;
}

std::span<const Step> steps()
{
    using enum Step::Argument::Type;
    using Call = const StepCall&;
    constexpr Step::Argument kMode{"MODE", Modes};
    constexpr Step::Argument kAnyMode{"MODE", Modes, true};
    constexpr Step::Argument kExpression{"EXPRESSION", Expression};
    static const auto kSteps = std::to_array<Step>({
        {"select",
         "Keep one index of a mode, and drop the mode",
         {kMode, {"INDEX", Indices}},
         true,
         [](Call c) { return selectSlice(c.tensor, c.mode(0), c.index(1), c.context); }},
        {"narrow",
         "Keep a range of a mode, such as 10:20",
         {kMode, {"RANGE", Indices}},
         true,
         [](Call c) { return narrow(c.tensor, c.mode(0), c.range(1), c.context); }},
        {"split",
         "Keep one of a mode's pieces of that length",
         {kMode, {"SIZE"}, {"PART", Indices}},
         true,
         [](Call c) { return splitOff(c.tensor, c.mode(0), c.whole(1), c.position(2), c.context); }},
        {"permute",
         "Put all the modes in a new order",
         {{"MODES", Modes}},
         true,
         [](Call c) { return permuteModes(c.tensor, c.modes(0), c.context); }},
        {"transpose",
         "Swap two modes",
         {kMode, kMode},
         true,
         [](Call c) { return transposeModes(c.tensor, c.mode(0), c.mode(1), c.context); }},
        {"squeeze",
         "Drop a mode of size 1, or all of them",
         {kAnyMode},
         false,
         [](Call c) { return squeeze(c.tensor, c.optionalMode(0), c.context); }},
        {"unsqueeze",
         "Add a mode of size 1 in that place",
         {kMode},
         true,
         [](Call c) { return unsqueeze(c.tensor, c.mode(0), c.context); }},
        {"reshape",
         "Number the cells anew, row-major, such as 6x4x5 or 6x-1",
         {{"SHAPE"}},
         false,
         [](Call c) { return reshape(c.tensor, c.sizes(0), c.context); }},
        {"matricize",
         "Make these modes the rows, and the rest the columns",
         {{"MODES", Modes}},
         false,
         [](Call c) { return matricize(c.tensor, c.modes(0), c.context); }},
        {"fibers",
         "Give each last-mode fiber that has entries one row",
         {},
         false,
         [](Call c) { return stackFibers(c.tensor, c.context); }},
        {"unfold",
         "Slide a window along a mode; a new last mode runs through it",
         {kMode, {"SIZE"}, {"STEP"}},
         false,
         [](Call c) { return unfold(c.tensor, c.mode(0), c.whole(1), c.whole(2), c.context); }},
        {"repeat",
         "Tile the tensor so many times along each mode, such as 2,1,1",
         {{"COUNTS"}},
         false,
         [](Call c) { return repeat(c.tensor, c.sizes(0), c.context); }},
        {"expand",
         "Stretch the modes of size 1 to a shape",
         {{"SHAPE"}},
         false,
         [](Call c) { return expand(c.tensor, c.sizes(0), c.context); }},
        {"concat",
         "Append a file's tensor along a mode",
         {kMode, {"FILE", File}},
         false,
         [](Call c) { return concat(c.tensor, c.mode(0), *c.file(1), c.context); }},
        {"reduce",
         "Combine the cells along a mode, and drop it",
         {{"sum|min|max|count"}, kMode},
         false,
         [](Call c) {
             return reduceMode(c.tensor, findRow(kModeReductions, c.arguments[0], "reduction").value, c.mode(1),
                               c.context);
         }},
        {"filter",
         "Keep the entries for which it holds, such as v > 0 && i1 < i2",
         {kExpression},
         true,
         [](Call c) { return filterEntries(c.tensor, expressionOf(c, 0), c.context); }},
        {"map",
         "Replace each value v, and the fill value, such as by abs(v)",
         {kExpression},
         true,
         [](Call c) { return mapValues(c.tensor, expressionOf(c, 0), c.context, &c.notes); }},
        {"zip",
         "Combine each value a with a file's value b, such as by a - b",
         {{"FILE", File}, kExpression},
         false,
         [](Call c) { return zipValues(c.tensor, *c.file(0), expressionOf(c, 1), c.context, &c.notes); }},
        {"cast",
         "Make the values pattern, boolean, integer, real or complex",
         {{"KIND"}},
         true,
         [](Call c) { return castValues(c.tensor, findRow(kValueKinds, c.arguments[0], "kind").value, c.context); }},
        {"set",
         "Store a value in cells, such as 1,2:5,:",
         {{"CELLS", Indices}, {"VALUE"}},
         false,
         [](Call c) { return setCells(c.tensor, c.cells(0), c.number(1), c.context); }},
        {"erase",
         "Make cells absent, such as 1,2:5,:",
         {{"CELLS", Indices}},
         true,
         [](Call c) { return eraseCells(c.tensor, c.cells(0), c.context); }},
        {"fill", "Say what absent cells are worth", {{"VALUE"}}, true, applyFill},
        {"drop-zeros", "Make the stored zeros absent", {}, true, applyDropZeros},
        {"compact",
         "Drop the empty indices of a mode, or of all; modes like 1,2 stay aligned",
         {{"MODES", Modes, true}},
         false,
         applyCompact},
        {"reorder",
         "Renumber the indices",
         {{"degree|rcm|amd|random"}, {"SEED", Plain, true}},
         false,
         [](Call c) {
             const Ordering ordering = findRow(kOrderings, c.arguments[0], "ordering").value;
             return reorder(c.tensor, ordering, c.arguments.size() > 1 ? c.whole(1) : 1, c.context);
         }},
    });
    return kSteps;
}

StepError::StepError(std::string_view step, const Error& cause)
    : Error(fmt::format("step {}: {}", inQuotes(step), cause.what()), cause.details()),
      m_overLimit(dynamic_cast<const LimitError*>(&cause) != nullptr)
{
}

TensorPtr applyStep(const SparseTensor& tensor, std::string_view text, const Context& context, std::vector<Note>* notes)
{
    std::vector<Note> unheard;
    try {
        const StepText parsed(text);
        return parsed.step().apply({tensor, parsed.arguments(), context, notes != nullptr ? *notes : unheard});
    } catch (const Error& error) {
        throw StepError(shownStep(text), error);
    }
}

} // namespace tenscope
