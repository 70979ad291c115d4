#include "core/ops/Reduction.h"

#include "core/ops/Modes.h"
#include "core/tensor/Numbering.h"
#include "core/tensor/build/TensorMaker.h"

#include <numeric>

namespace tenscope {
namespace {

double reduceFiber(ModeReduction reduction, std::span<const double> stored, std::uint64_t length, double fill)
{
    const auto absent = static_cast<double>(length - stored.size());
    if (reduction == ModeReduction::Count) {
        return static_cast<double>(stored.size());
    }
    if (reduction == ModeReduction::Sum) {
        return std::accumulate(stored.begin(), stored.end(), absent > 0 ? absent * fill : 0);
    }
    double best = absent > 0 ? fill : stored[0];
    for (const double value : stored) {
        best = std::isnan(value) || (reduction == ModeReduction::Min ? value < best : value > best) ? value : best;
    }
    return best;
}

} // namespace

TensorPtr reduceMode(const SparseTensor& tensor, ModeReduction reduction, std::size_t mode, const Context& context)
{
    requireMode(tensor.shape(), mode);
    const double fill = tensor.info().fill;
    const std::uint64_t length = tensor.shape()[mode];
    std::vector<std::size_t> modes = modesBut(tensor, {&mode, 1});
    TensorInfo info = infoOfModes(tensor.info(), modes);
    info.fill = reduceFiber(reduction, {}, length, fill);
    if (reduction == ModeReduction::Count) {
        info.kind = ValueKind::Integer;
    } else if (info.kind == ValueKind::Complex && reduction != ModeReduction::Sum) {
        throw UsageError("complex values have no order; cast them to real first");
    }

    // With the mode last, each fiber is a run of entries.
    modes.push_back(mode);
    const TensorPtr sorted = permuteModes(tensor, modes, context);
    EntryBatch entries = sorted->entries();
    --entries.order;
    TensorMaker maker(info, 0, context);
    Cell cell{};
    for (std::size_t begin = 0, end = 0; begin < entries.size; begin = end) {
        while (end < entries.size && entries.compare(begin, end) == 0) {
            ++end;
        }
        for (std::size_t k = 0; k < entries.order; ++k) {
            cell[k] = entries.indices[k][begin];
        }
        const double imaginary = info.kind == ValueKind::Complex
                                     ? std::accumulate(entries.imaginary + begin, entries.imaginary + end, 0.0)
                                     : 0;
        maker.add(cell, reduceFiber(reduction, {entries.values + begin, end - begin}, length, fill), imaginary);
    }
    return maker.finish();
}

} // namespace tenscope
