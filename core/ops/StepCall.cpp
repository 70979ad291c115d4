#include "core/ops/StepCall.h"

#include "core/io/TensorFile.h"
#include "core/tensor/Naming.h"

#include <fmt/format.h>

namespace tenscope {

std::size_t StepCall::mode(std::size_t place) const
{
    return findMode(tensor.info(), arguments[place], Numbering::FromOne);
}

std::optional<std::size_t> StepCall::optionalMode(std::size_t place) const
{
    return place < arguments.size() ? std::optional(mode(place)) : std::nullopt;
}

std::vector<std::size_t> StepCall::modes(std::size_t place) const
{
    return findModes(tensor.info(), arguments[place], Numbering::FromOne);
}

std::uint64_t StepCall::whole(std::size_t place) const
{
    const auto parsed = parseWhole(arguments[place]);
    if (!parsed) {
        throw UsageError(inQuotes(arguments[place]) + " is no whole number");
    }
    return *parsed;
}

std::uint64_t StepCall::position(std::size_t place) const
{
    return parseIndex(arguments[place], Numbering::FromOne);
}

Index StepCall::index(std::size_t place) const
{
    noteIfLabelToo(tensor.info(), mode(place - 1), arguments[place], notes, Numbering::FromOne);
    return findIndex(tensor.info(), mode(place - 1), arguments[place], Numbering::FromOne);
}

IndexRange StepCall::range(std::size_t place) const
{
    noteIfLabelToo(tensor.info(), mode(place - 1), arguments[place], notes, Numbering::FromOne);
    return findRange(tensor.info(), mode(place - 1), arguments[place], Numbering::FromOne);
}

Selection StepCall::cells(std::size_t place) const
{
    const auto pieces = splitOutsideQuotes(arguments[place], ",");
    Selection box(pieces.size());
    for (std::size_t k = 0; pieces.size() == tensor.order() && k < pieces.size(); ++k) {
        noteIfLabelToo(tensor.info(), k, pieces[k], notes, Numbering::FromOne);
        box[k] = findRange(tensor.info(), k, pieces[k], Numbering::FromOne);
    }
    return box;
}

std::vector<std::uint64_t> StepCall::sizes(std::size_t place) const
{
    std::vector<std::uint64_t> result;
    for (const std::string& piece : splitSizes(arguments[place])) {
        const auto size = piece == "-1" ? kOpenEnd : parseWhole(piece);
        if (!size || (*size == kOpenEnd && piece != "-1")) {
            throw UsageError(inQuotes(arguments[place]) + " is no list of sizes; write it like 6x4x5 or 2,1,1");
        }
        result.push_back(*size);
    }
    return result;
}

std::complex<double> StepCall::number(std::size_t place) const
{
    return parseNumber(arguments[place]);
}

TensorPtr StepCall::file(std::size_t place) const
{
    if (arguments[place] == "-") {
        throw UsageError("a step cannot read standard input");
    }
    const ReadResult read = readTensor(arguments[place], {}, context);
    for (const Note& note : read.report.notes) {
        notes.push_back({note.topic, fmt::format("{}: {}", printable(arguments[place]), note.text)});
    }
    return read.tensor;
}

} // namespace tenscope
