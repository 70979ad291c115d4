#include "core/ops/Symmetrize.h"

#include "core/ops/LabelMatching.h"
#include "core/ops/Modes.h"
#include "core/tensor/Comparison.h"
#include "core/tensor/Numbering.h"
#include "core/tensor/build/TensorMaker.h"

#include <fmt/format.h>

namespace tenscope {
namespace {

/// Whether an index stands for the same thing in both modes, as far as labels or else earlier steps tell.
bool meanTheSame(const TensorInfo& info, std::size_t first, std::size_t second)
{
    const ModeInfo& a = info.modes[first];
    const ModeInfo& b = info.modes[second];
    const bool byLabel = a.labels && b.labels;
    if (!a.labels && !b.labels && !a.origins && !b.origins) {
        return true;
    }
    bool same = info.shape[first] == info.shape[second];
    for (Index index = 0; same && index < info.shape[first]; ++index) {
        same = byLabel ? a.labelOf(index) == b.labelOf(index) : a.originOf(index) == b.originOf(index);
    }
    return same;
}

/// For modes whose indices mean the same. The shorter grows.
TensorPtr addMirrorImages(const SparseTensor& tensor, std::size_t first, std::size_t second, const Context& context)
{
    TensorInfo info = tensor.info();
    std::vector<std::uint64_t> sizes = info.shape.sizes();
    sizes[first] = sizes[second] = std::max(sizes[first], sizes[second]);
    info.shape = Shape(sizes);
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

} // namespace

TensorPtr symmetrize(const SparseTensor& tensor, std::size_t first, std::size_t second, const Context& context)
{
    const TensorInfo& info = tensor.info();
    requireMode(info.shape, std::max(first, second));
    if (meanTheSame(info, first, second)) {
        return addMirrorImages(tensor, first, second, context);
    }
    const TensorPtr shared = withSharedLabels(tensor, first, second, context);
    if (!shared) {
        throw UsageError(fmt::format(
            "an index stands for different things in {} and {}; symmetrize before the steps that renumber them apart",
            info.modeName(first), info.modeName(second)));
    }
    return addMirrorImages(*shared, first, second, context);
}

} // namespace tenscope
