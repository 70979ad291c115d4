#include "core/ops/Steps.h"

#include "core/analysis/CheckTable.h"
#include "core/ops/Assignment.h"
#include "core/ops/CalendarFold.h"
#include "core/ops/Elementwise.h"
#include "core/ops/Expression.h"
#include "core/ops/Fibers.h"
#include "core/ops/Growth.h"
#include "core/ops/Labeling.h"
#include "core/ops/Modes.h"
#include "core/ops/Reduction.h"
#include "core/ops/Reshape.h"
#include "core/ops/StepRows.h"
#include "core/ops/StepText.h"
#include "core/ops/Symmetrize.h"
#include "core/ops/Thinning.h"
#include "core/ops/order/Renumbering.h"
#include "core/tensor/Calendar.h"
#include "core/tensor/Naming.h"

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

TensorPtr applySymmetrize(const StepCall& call)
{
    const std::vector<std::size_t> modes = call.arguments.empty() ? std::vector<std::size_t>{0, 1} : call.modes(0);
    if (modes.size() != 2) {
        throw UsageError("give two modes");
    }
    return symmetrize(call.tensor, modes[0], modes[1], call.context);
}

TensorPtr applyCalendar(const StepCall& call)
{
    const std::size_t mode = call.mode(0);
    TensorPtr folded = foldByCalendar(call.tensor, mode, call.arguments[1], call.context);
    // Over half a year, one day more hardly shows.
    const std::uint64_t week = hasHours(call.tensor.info().modes[mode]) ? 168 : 7;
    const std::uint64_t length = call.tensor.shape()[mode];
    if (lowercased(call.arguments[1]).find("weekday") != std::string::npos && length > week && length < 26 * week &&
        length % week != 0) {
        call.notes.push_back(
            {Note::Topic::Values, "the dates are no whole weeks, so some weekdays sum a day more than others"});
    }
    return folded;
}

TensorPtr applyFold(const StepCall& call)
{
    const std::size_t mode = call.mode(0);
    const std::vector<std::uint64_t> sizes = call.sizes(1);
    const auto names = call.arguments.size() > 2 ? splitList(call.arguments[2]) : std::vector<std::string_view>();
    if (!names.empty() && names.size() != sizes.size()) {
        throw UsageError("give one name for each size, or none");
    }
    TensorPtr folded = foldMode(call.tensor, mode, sizes, call.context);
    long double places = 1;
    for (std::size_t part = 0; part < sizes.size(); ++part) {
        places *= folded->shape()[mode + part];
        folded = names.empty() ? folded : withModeName(*folded, mode + part, names[part]);
    }
    if (const std::uint64_t length = call.tensor.shape()[mode]; places > length) {
        call.notes.push_back({Note::Topic::Layout,
                              fmt::format("fold has rounded {} up from {} to {:.0f} indices; the added ones are empty",
                                          call.tensor.modeName(mode), length, places),
                              true});
    }
    if (call.tensor.info().modes[mode].labels) {
        call.notes.push_back({Note::Topic::Labels, "fold has dropped the labels of " + call.tensor.modeName(mode)});
    }
    return folded;
}

std::vector<Step> selectingSteps()
{
    using enum Takes;
    return {
        stepRow("select", "Keep one slice", "Keep one index of a mode, and drop the mode",
                {kModeArgument, needs("INDEX", "5, or a label", Given::Indices)}, EachEntry,
                [](Call c) { return selectSlice(c.tensor, c.mode(0), c.index(1), c.context); }),
        stepRow("narrow", "Keep a range", "Keep a range of a mode, such as 10:20",
                {kModeArgument, needs("RANGE", "10:20", Given::Indices)}, EachEntry,
                [](Call c) { return narrow(c.tensor, c.mode(0), c.range(1), c.context); }),
        stepRow("split", "Keep one piece", "Cut a mode into pieces of that size, and keep one of them",
                {kModeArgument, needs("SIZE", "100"), needs("PART", "3", Given::Indices)}, EachEntry,
                [](Call c) { return splitOff(c.tensor, c.mode(0), c.whole(1), c.position(2), c.context); }),
        stepRow("filter", "Keep matching entries",
                "Keep the entries for which the expression holds, such as v > 0 && i1 < i2",
                {needs("EXPRESSION", "v > 0 && i1 < i2", Given::Expression)}, EachEntry,
                [](Call c) { return filterEntries(c.tensor, expressionOf(c, 0), c.context); }),
        stepRow(
            "sample", "Keep a random part", "Keep each entry with the chance P, such as 0.1",
            {needs("P", "0.1"), mayTake("SEED", "1")}, EachEntry,
            [](Call c) {
                return sampleEntries(c.tensor, c.number(0).real(), c.arguments.size() > 1 ? c.whole(1) : 1, c.context);
            },
            2),
        stepRow("drop-zeros", "Drop stored zeros", "Make the stored zeros absent", {}, EachEntry, applyDropZeros),
        stepRow("compact", "Drop empty indices",
                "Drop the empty indices of a mode, or of all; modes like 1,2 stay aligned",
                {mayTake("MODES", "all; or like 1,2", Given::Modes)}, AllEntries, applyCompact),
        stepRow("reduce", "Sum over a mode", "Combine the cells along a mode, and drop the mode",
                {{"sum|min|max|count"}, kModeArgument}, AllEntries,
                [](Call c) {
                    return reduceMode(c.tensor, findRow(kModeReductions, c.arguments[0], "reduction").value, c.mode(1),
                                      c.context);
                }),
    };
}

std::vector<Step> namingSteps()
{
    using enum Takes;
    return {
        stepRow(
            "name", "Rename a mode", "Give a mode a name", {kModeArgument, needs("TEXT", "weekday")}, EachEntry,
            [](Call c) { return withModeName(c.tensor, c.mode(0), c.arguments[1]); }, 2),
        stepRow(
            "label", "Label the indices",
            "Label a mode's indices, from a list, a run like 0..23, or a file with one to a line",
            {kModeArgument, needs("LABELS", "Mon,Tue,Wed or 0..23 or a file", Given::Labels)}, AllEntries,
            [](Call c) { return withModeLabels(c.tensor, c.mode(0), c.arguments[1], c.context); }, 2),
        stepRow(
            "sort", "Sort one mode",
            "Sort a mode's indices: the most entries first, the largest sum first, or by label",
            {kModeArgument, {"entries|sum|label"}}, AllEntries,
            [](Call c) {
                return sortMode(c.tensor, c.mode(0), findRow(kSortKeys, c.arguments[1], "key").value, c.context);
            },
            2),

    };
}

std::vector<Step> valueSteps()
{
    using enum Takes;
    constexpr Step::Argument kCells = needs("CELLS", "1,2:5,:", Given::Indices);
    constexpr Step::Argument kValue = needs("VALUE", "2.5");
    return {
        stepRow("map", "Apply a formula", "Replace each value v, and the fill value, by an expression such as abs(v)",
                {needs("EXPRESSION", "abs(v)", Given::Expression)}, EachEntry,
                [](Call c) { return mapValues(c.tensor, expressionOf(c, 0), c.context, &c.notes); }),
        stepRow("zip", "Combine with a file",
                "Combine each value a with a file's value b, by an expression such as a - b",
                {needs("FILE", "other.tns", Given::File), needs("EXPRESSION", "a - b", Given::Expression)}, AllEntries,
                [](Call c) { return zipValues(c.tensor, *c.file(0), expressionOf(c, 1), c.context, &c.notes); }),
        stepRow(
            "cast", "Change the type", "Change the type of the values", {{"pattern|boolean|integer|real|complex"}},
            EachEntry,
            [](Call c) { return castValues(c.tensor, findRow(kValueKinds, c.arguments[0], "kind").value, c.context); }),
        stepRow("set", "Set cells", "Store a value in cells, such as 1,2:5,:", {kCells, kValue}, AllEntries,
                [](Call c) { return setCells(c.tensor, c.cells(0), c.number(1), c.context); }),
        stepRow("erase", "Erase cells", "Make cells absent, such as 1,2:5,:", {kCells}, EachEntry,
                [](Call c) { return eraseCells(c.tensor, c.cells(0), c.context); }),
        stepRow("symmetrize", "Add mirror images",
                "Add each entry's mirror image where that is absent, as for an undirected graph",
                {mayTake("MODES", "the first two", Given::Modes)}, AllEntries, applySymmetrize),
        stepRow("fill", "Set the fill value", "Say what absent cells are worth", {kValue}, EachEntry, applyFill),
    };
}

std::vector<Step> shapingSteps()
{
    using enum Takes;
    return {
        stepRow("fold", "Fold a mode",
                "Split a mode into several, row-major, such as -1x7x24; the size -1 is rounded up",
                {kModeArgument, needs("SIZES", "-1x7x24"), mayTake("NAMES", "week,weekday,hour")}, AllEntries,
                applyFold, 2),
        stepRow("calendar", "Fold dates",
                "Replace a mode of dates by some of year, month, day, weekday and hour, and sum",
                {kModeArgument, needs("PARTS", "weekday,hour")}, AllEntries, applyCalendar, 2),
        stepRow(
            "coarsen", "Coarsen a mode", "Sum every K indices of a mode into one", {kModeArgument, needs("K", "24")},
            AllEntries, [](Call c) { return coarsenMode(c.tensor, c.mode(0), c.whole(1), c.context); }, 2),
        stepRow("permute", "Permute the modes", "Put all the modes in a new order",
                {needs("MODES", "3,1,2", Given::Modes)}, EachEntry,
                [](Call c) { return permuteModes(c.tensor, c.modes(0), c.context); }),
        stepRow("transpose", "Swap two modes", "Swap two modes", {kModeArgument, kModeArgument}, EachEntry,
                [](Call c) { return transposeModes(c.tensor, c.mode(0), c.mode(1), c.context); }),
        stepRow("reshape", "Reshape", "Give the same cells another shape, row-major, such as 6x4x5 or 6x-1",
                {needs("SHAPE", "6x4x5")}, AllEntries, [](Call c) { return reshape(c.tensor, c.sizes(0), c.context); }),
        stepRow("matricize", "Flatten to a matrix", "Make these modes the rows, and the rest the columns",
                {needs("MODES", "1,3", Given::Modes)}, AllEntries,
                [](Call c) { return matricize(c.tensor, c.modes(0), c.context); }),
        stepRow("fibers", "Stack the fibers", "Make a matrix with a row for each last-mode fiber that has entries", {},
                AllEntries, [](Call c) { return stackFibers(c.tensor, c.context); }),
        stepRow("squeeze", "Drop modes of size 1", "Drop a mode of size 1, or all of them",
                {mayTake("MODE", "all", Given::Modes)}, AllEntries,
                [](Call c) { return squeeze(c.tensor, c.optionalMode(0), c.context); }),
        stepRow("unsqueeze", "Add a mode", "Add a mode of size 1 in that place", {needs("MODE", "1", Given::Modes)},
                EachEntry, [](Call c) { return unsqueeze(c.tensor, c.mode(0), c.context); }),
        stepRow("unfold", "Slide a window", "Slide a window along a mode; a new last mode runs through the window",
                {kModeArgument, needs("SIZE", "24"), needs("STEP", "1")}, AllEntries,
                [](Call c) { return unfold(c.tensor, c.mode(0), c.whole(1), c.whole(2), c.context); }),
        stepRow("repeat", "Tile", "Tile the tensor so many times along each mode, such as 2,1,1",
                {needs("COUNTS", "2,1,1")}, AllEntries, [](Call c) { return repeat(c.tensor, c.sizes(0), c.context); }),
        stepRow("expand", "Broadcast", "Stretch the modes of size 1 to a shape", {needs("SHAPE", "4x5x6")}, AllEntries,
                [](Call c) { return expand(c.tensor, c.sizes(0), c.context); }),
        stepRow("concat", "Append a file", "Append a file's tensor along a mode",
                {kModeArgument, needs("FILE", "other.tns", Given::File)}, AllEntries,
                [](Call c) { return concat(c.tensor, c.mode(0), *c.file(1), c.context); }),
    };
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
    static const std::vector<Step> kSteps = [] {
        std::vector<Step> all;
        for (const auto& [group, rows] : {std::pair{"Select", selectingSteps()},
                                          {"Name and sort", namingSteps()},
                                          {"Reorder", orderingSteps()},
                                          {"Change the values", valueSteps()},
                                          {"Reshape", shapingSteps()}}) {
            for (const Step& row : rows) {
                all.emplace_back(row).group = group;
            }
        }
        return all;
    }();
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
        const TensorPtr result =
            parsed.step().apply({tensor, parsed.arguments(), context, notes != nullptr ? *notes : unheard});
        constexpr auto kKeepValues =
            std::to_array<std::string_view>({"narrow", "split", "filter", "erase", "transpose", "permute"});
        return tensor.isFactor() && std::ranges::count(kKeepValues, parsed.step().name) > 0 ? result->asFactor()
                                                                                            : result;
    } catch (const Error& error) {
        throw StepError(shownStep(text), error);
    }
}

} // namespace tenscope
