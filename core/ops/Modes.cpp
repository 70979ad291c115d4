#include "core/ops/Modes.h"

#include "core/tensor/Numbering.h"
#include "core/tensor/Selection.h"
#include "core/tensor/TensorBuilder.h"

#include <fmt/core.h>

#include <numeric>

namespace tenscope {
namespace {

std::vector<std::size_t> allModes(const SparseTensor& tensor)
{
    std::vector<std::size_t> modes(tensor.order());
    std::iota(modes.begin(), modes.end(), 0);
    return modes;
}

/// The selected entries, with only these modes and in this order.
TensorPtr takeModes(const SparseTensor& tensor, const Selection& selection, const std::vector<std::size_t>& modes,
                    const Context& context)
{
    constexpr std::size_t kBatch = 65536;
    const EntryBatch from = tensor.candidates(selection);
    const SelectionFilter filter(selection, tensor.shape());
    TensorBuilder builder(context);
    builder.begin({modes.size(), tensor.info().kind == ValueKind::Complex});
    for (std::size_t begin = 0; begin < from.size; begin += kBatch) {
        context.checkpoint();
        const std::size_t end = std::min(begin + kBatch, from.size);
        const EntrySpace to = builder.lend(end - begin);
        std::size_t count = 0;
        for (std::size_t i = begin; i < end; ++i) {
            for (std::size_t k = 0; k < modes.size(); ++k) {
                to.indices[k][count] = static_cast<Index>(from.indices[modes[k]][i] - selection[modes[k]].begin);
            }
            to.values[count] = from.values[i];
            if (from.imaginary != nullptr) {
                to.imaginary[count] = from.imaginary[i];
            }
            count += filter.passes(from, i) ? 1 : 0;
        }
        builder.accept(count);
    }

    TensorInfo info = tensor.info();
    std::vector<std::uint64_t> sizes;
    info.modes.clear();
    for (const std::size_t mode : modes) {
        sizes.push_back(selection[mode].size());
        info.modes.push_back(tensor.info().modes[mode]);
    }
    if (modes.size() == 1 && sizes[0] != tensor.shape()[modes[0]]) {
        info.modes.clear(); // A scalar's one mode is none of the tensor's.
    }
    info.shape = Shape(sizes);
    return builder.finish({.info = info}).tensor;
}

} // namespace

TensorPtr permuteModes(const SparseTensor& tensor, const std::vector<std::size_t>& modes, const Context& context)
{
    if (!std::ranges::is_permutation(modes, allModes(tensor))) {
        throw UsageError(fmt::format("name each of the tensor's {} once", counted(tensor.order(), "mode", "modes")));
    }
    return takeModes(tensor, selectAll(tensor.shape()), modes, context);
}

TensorPtr selectSlice(const SparseTensor& tensor, std::size_t mode, Index index, const Context& context)
{
    requireRange(tensor.shape(), mode, IndexRange::only(index));
    Selection selection = selectAll(tensor.shape());
    selection[mode] = IndexRange::only(index);
    std::vector<std::size_t> modes = allModes(tensor);
    if (modes.size() > 1) {
        std::erase(modes, mode);
    }
    return takeModes(tensor, selection, modes, context);
}

} // namespace tenscope
