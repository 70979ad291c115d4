#include "core/ops/Fibers.h"

#include "core/tensor/build/TensorBuilder.h"

namespace tenscope {

TensorPtr stackFibers(const SparseTensor& tensor, const Context& context)
{
    const EntryBatch& from = tensor.entries();
    const std::size_t last = tensor.order() - 1;
    TensorBuilder builder(context);
    builder.begin({2, tensor.info().kind == ValueKind::Complex});
    const EntrySpace to = builder.lend(from.size);
    copyEntries({2, from.size, {from.indices[last], from.indices[last]}, from.values, from.imaginary}, to);

    EntryBatch prefixes = from;
    prefixes.order = last;
    std::vector<Index> kept;
    std::uint64_t rows = 0;
    for (std::size_t i = 0; i < from.size; ++i) {
        if (i == 0 || prefixes.compare(i, i - 1) != 0) {
            context.checkpoint();
            ++rows;
            for (std::size_t mode = 0; mode < last; ++mode) {
                kept.push_back(from.indices[mode][i]);
            }
        }
        to.indices[0][i] = static_cast<Index>(rows - 1);
    }
    builder.accept(from.size);
    const auto origins =
        std::make_shared<const ModeOrigins>([kept = std::move(kept), last, before = tensor.info().modes](Index row) {
            std::vector<Index> origin;
            for (std::size_t mode = 0; mode < last && row * last < kept.size(); ++mode) {
                std::ranges::copy(before[mode].originOf(kept[(row * last) + mode]), std::back_inserter(origin));
            }
            return origin;
        });
    std::vector<ModeInfo> modes{{"fiber", rows > 0 ? origins : nullptr}, tensor.info().modes[last]};
    modes[1].name = tensor.modeName(last);
    return builder
        .finish({.info = {{std::max<std::uint64_t>(rows, 1), tensor.shape()[last]},
                          tensor.info().kind,
                          tensor.info().fill,
                          modes}})
        .tensor;
}

} // namespace tenscope
