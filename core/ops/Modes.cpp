#include "core/ops/Modes.h"

#include "core/tensor/Numbering.h"
#include "core/tensor/Selection.h"
#include "core/tensor/build/TensorMaker.h"

#include <fmt/format.h>

namespace tenscope {
namespace {

/// In a list of modes, a new one of the size 1.
constexpr std::size_t kNewMode = kMaxOrder;

/// The selected entries, with only these modes and in this order.
TensorPtr takeModes(const SparseTensor& tensor, const Selection& selection, const std::vector<std::size_t>& modes,
                    const Context& context)
{
    constexpr std::size_t kBatch = 65536;
    TensorInfo narrowed = tensor.info();
    std::vector<std::uint64_t> sizes(tensor.order());
    for (std::size_t mode = 0; mode < tensor.order(); ++mode) {
        sizes[mode] = selection[mode].size();
        if (sizes[mode] != tensor.shape()[mode] && std::ranges::count(modes, mode) > 0) {
            const auto oldOf = [first = selection[mode].begin](Index index) {
                return static_cast<Index>(index + first);
            };
            narrowed.modes[mode] = narrowed.modes[mode].renumbered(sizes[mode], oldOf, context);
        }
    }
    narrowed.shape = Shape(sizes);
    const TensorInfo info = infoOfModes(narrowed, modes);
    if (selection == selectAll(tensor.shape())) {
        requireRoomFor(info, tensor.nnz(), context);
    }

    const EntryBatch from = tensor.candidates(selection);
    const SelectionFilter filter(selection, tensor.shape());
    TensorBuilder builder(context);
    builder.begin({info.shape.order(), info.kind == ValueKind::Complex});
    for (std::size_t begin = 0; begin < from.size; begin += kBatch) {
        context.checkpoint();
        const std::size_t end = std::min(begin + kBatch, from.size);
        const EntrySpace to = builder.lend(end - begin);
        std::size_t count = 0;
        for (std::size_t i = begin; i < end; ++i) {
            for (std::size_t k = 0; k < to.order; ++k) {
                const bool isNew = modes.empty() || modes[k] == kNewMode;
                to.indices[k][count] =
                    isNew ? 0 : static_cast<Index>(from.indices[modes[k]][i] - selection[modes[k]].begin);
            }
            to.values[count] = from.values[i];
            if (from.imaginary != nullptr) {
                to.imaginary[count] = from.imaginary[i];
            }
            count += filter.passes(from, i) ? 1 : 0;
        }
        builder.accept(count);
    }
    return builder.finish({.info = info}).tensor;
}

} // namespace

TensorInfo infoOfModes(const TensorInfo& info, std::span<const std::size_t> modes)
{
    TensorInfo result{{}, info.kind, info.fill};
    std::vector<std::uint64_t> sizes;
    for (const std::size_t mode : modes) {
        sizes.push_back(mode == kNewMode ? 1 : info.shape[mode]);
        result.modes.push_back(mode == kNewMode ? ModeInfo() : info.modes[mode]);
    }
    result.shape = sizes.empty() ? Shape() : Shape(sizes);
    return result;
}

TensorPtr permuteModes(const SparseTensor& tensor, const std::vector<std::size_t>& modes, const Context& context)
{
    if (!std::ranges::is_permutation(modes, modesBut(tensor))) {
        throw UsageError(fmt::format("name each of the tensor's {} once", counted(tensor.order(), "mode", "modes")));
    }
    return std::ranges::is_sorted(modes) ? tensor.withFill(tensor.info().fill)
                                         : takeModes(tensor, selectAll(tensor.shape()), modes, context);
}

TensorPtr transposeModes(const SparseTensor& tensor, std::size_t first, std::size_t second, const Context& context)
{
    requireMode(tensor.shape(), std::max(first, second));
    std::vector<std::size_t> modes = modesBut(tensor);
    std::swap(modes[first], modes[second]);
    return permuteModes(tensor, modes, context);
}

TensorPtr selectSlice(const SparseTensor& tensor, std::size_t mode, Index index, const Context& context)
{
    requireRange(tensor.shape(), mode, IndexRange::only(index));
    Selection selection = selectAll(tensor.shape());
    selection[mode] = IndexRange::only(index);
    return takeModes(tensor, selection, modesBut(tensor, {&mode, 1}), context);
}

TensorPtr narrow(const SparseTensor& tensor, std::size_t mode, IndexRange range, const Context& context)
{
    requireRange(tensor.shape(), mode, range);
    Selection selection = selectAll(tensor.shape());
    selection[mode] = {range.begin, std::min(range.end, tensor.shape()[mode])};
    return takeModes(tensor, selection, modesBut(tensor), context);
}

TensorPtr splitOff(const SparseTensor& tensor, std::size_t mode, std::uint64_t size, std::uint64_t part,
                   const Context& context)
{
    requireMode(tensor.shape(), mode);
    if (size == 0) {
        throw UsageError("a piece has at least one index");
    }
    const std::uint64_t length = tensor.shape()[mode];
    size = std::min(size, length);
    if (const std::uint64_t parts = (length + size - 1) / size; part >= parts) {
        throw UsageError(fmt::format("{} splits into only {}", modeLabel(mode), counted(parts, "piece", "pieces")));
    }
    return narrow(tensor, mode, {part * size, std::min((part + 1) * size, length)}, context);
}

TensorPtr squeeze(const SparseTensor& tensor, std::optional<std::size_t> mode, const Context& context)
{
    const Shape& shape = tensor.shape();
    requireMode(shape, mode.value_or(0));
    if (mode && shape[*mode] != 1) {
        throw UsageError(fmt::format("{} has the size {}, and not 1", modeLabel(*mode), shape[*mode]));
    }
    std::vector<std::size_t> modes = modesBut(tensor);
    std::erase_if(modes, [&](std::size_t other) { return shape[other] == 1 && mode.value_or(other) == other; });
    return takeModes(tensor, selectAll(shape), modes, context);
}

TensorPtr unsqueeze(const SparseTensor& tensor, std::size_t mode, const Context& context)
{
    if (mode > tensor.order()) {
        throw UsageError(fmt::format("the new mode can be at most {}", modeLabel(tensor.order())));
    }
    std::vector<std::size_t> modes = modesBut(tensor);
    modes.insert(modes.begin() + static_cast<std::ptrdiff_t>(mode), kNewMode);
    return takeModes(tensor, selectAll(tensor.shape()), modes, context);
}

} // namespace tenscope
