#include "core/ops/Assignment.h"

#include "core/tensor/Numbering.h"
#include "core/tensor/TensorMaker.h"

namespace tenscope {
namespace {

Selection closedBox(const Shape& shape, Selection box)
{
    if (box.size() != shape.order()) {
        throw UsageError("give " + counted(shape.order(), "index or range", "indices or ranges") + ", one per mode");
    }
    for (std::size_t mode = 0; mode < box.size(); ++mode) {
        requireRange(shape, mode, box[mode]);
        box[mode].end = std::min(box[mode].end, shape[mode]);
    }
    return box;
}

bool isInBox(const Cell& cell, const Selection& box)
{
    return std::ranges::equal(box, std::span(cell).first(box.size()),
                              [](const IndexRange& range, Index index) { return range.contains(index); });
}

} // namespace

TensorPtr setCells(const SparseTensor& tensor, const Selection& cells, std::complex<double> value,
                   const Context& context)
{
    const Selection box = closedBox(tensor.shape(), cells);
    long double count = 1;
    std::ranges::for_each(box, [&](const IndexRange& range) { count *= range.size(); });
    TensorInfo info = tensor.info();
    info.kind = value.imag() != 0 ? ValueKind::Complex : info.kind;
    TensorMaker maker(info, std::min(count + tensor.nnz(), tensor.shape().cells()), context);

    // The box's cells are merged in as they come due, which spares a sort.
    Cell next{};
    std::ranges::copy(cornerOf(box), next.begin());
    bool more = true;
    const auto addNext = [&] {
        maker.add(next, value.real(), value.imag());
        more = advanceInBox(next, box);
    };
    forEachEntry(tensor.entries(), context, [&](const Cell& cell, double real, double imaginary) {
        while (more && std::ranges::lexicographical_compare(std::span(next).first(box.size()),
                                                            std::span(cell).first(box.size()))) {
            addNext();
        }
        if (!isInBox(cell, box)) {
            maker.add(cell, real, imaginary);
        }
    });
    while (more) {
        addNext();
    }
    return maker.finish();
}

TensorPtr eraseCells(const SparseTensor& tensor, const Selection& cells, const Context& context)
{
    const Selection box = closedBox(tensor.shape(), cells);
    TensorMaker maker(tensor.info(), 0, context);
    forEachEntry(tensor.entries(), context, [&](const Cell& cell, double value, double imaginary) {
        if (!isInBox(cell, box)) {
            maker.add(cell, value, imaginary);
        }
    });
    return maker.finish();
}

} // namespace tenscope
