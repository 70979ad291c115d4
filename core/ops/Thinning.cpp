#include "core/ops/Thinning.h"

#include "core/generate/RandomStream.h"
#include "core/tensor/Numbering.h"
#include "core/tensor/build/TensorMaker.h"

namespace tenscope {

TensorPtr sampleEntries(const SparseTensor& tensor, double chance, std::uint64_t seed, const Context& context)
{
    if (std::isnan(chance) || chance < 0 || chance > 1) {
        throw UsageError("the chance must be from 0 to 1, such as 0.1");
    }
    const std::uint64_t start = RandomStream(seed).at(0, 0, 0).first;
    TensorMaker maker(tensor.info(), 0, context);
    forEachEntry(tensor.entries(), context, [&](const Cell& cell, double value, double imaginary) {
        std::uint64_t key = start;
        std::for_each_n(cell.begin(), tensor.order(),
                        [&](Index index) { key = scrambled(key + (kGoldenStep * (index + std::uint64_t{1}))); });
        if (Draw::unit(key) < chance) {
            maker.add(cell, value, imaginary);
        }
    });
    return maker.finish();
}

TensorPtr coarsenMode(const SparseTensor& tensor, std::size_t mode, std::uint64_t count, const Context& context)
{
    requireMode(tensor.shape(), mode);
    if (count == 0) {
        throw UsageError("at least one index must go into each new one");
    }
    if (tensor.info().fill != 0) {
        throw UsageError("absent cells are not worth 0, so their sums would differ from cell to cell");
    }
    TensorInfo info = tensor.info();
    std::vector<std::uint64_t> sizes = info.shape.sizes();
    sizes[mode] = ((sizes[mode] - 1) / count) + 1;
    info.shape = Shape(sizes);
    info.kind = std::max(info.kind, ValueKind::Integer);
    info.modes[mode] = info.modes[mode].renumbered(
        sizes[mode], [count](Index index) { return static_cast<Index>(index * count); }, context);
    TensorMaker maker(info, tensor.nnz(), context);
    forEachEntry(tensor.entries(), context, [&](Cell cell, double value, double imaginary) {
        cell[mode] = static_cast<Index>(cell[mode] / count);
        maker.add(cell, value, imaginary);
    });
    return maker.finish();
}

} // namespace tenscope
