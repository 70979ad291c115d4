#include "core/ops/Symmetrize.h"

#include "core/ops/Modes.h"
#include "core/tensor/Comparison.h"
#include "core/tensor/Numbering.h"
#include "core/tensor/build/TensorMaker.h"

#include <fmt/format.h>

namespace tenscope {
namespace {

/// Whether an index stands for the same thing in both modes, as far as labels tell.
bool meanTheSame(const ModeInfo& a, const ModeInfo& b, std::uint64_t size)
{
    for (std::uint64_t index = 0; a.labels && b.labels && index < size; ++index) {
        if (a.labelOf(index) != b.labelOf(index)) {
            return false;
        }
    }
    return true;
}

} // namespace

TensorPtr symmetrize(const SparseTensor& tensor, std::size_t first, std::size_t second, const Context& context)
{
    const TensorInfo& info = tensor.info();
    requireMode(info.shape, std::max(first, second));
    if (info.shape[first] != info.shape[second] ||
        !meanTheSame(info.modes[first], info.modes[second], info.shape[first])) {
        throw UsageError(fmt::format("{} and {} must have the same length and the same labels", info.modeName(first),
                                     info.modeName(second)));
    }
    const TensorPtr mirrored = transposeModes(tensor, first, second, context);
    TensorMaker maker(info, tensor.nnz(), context);
    Cell cell{};
    forEachInEither(tensor.entries(), mirrored->entries(), [&](std::size_t own, std::size_t image) {
        const EntryBatch& entries = own != kNoEntry ? tensor.entries() : mirrored->entries();
        const std::size_t place = own != kNoEntry ? own : image;
        for (std::size_t mode = 0; mode < entries.order; ++mode) {
            cell[mode] = entries.indices[mode][place];
        }
        maker.add(cell, entries.values[place], valueOf(entries, place).imag());
    });
    return maker.finish();
}

} // namespace tenscope
