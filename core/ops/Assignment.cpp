#include "core/ops/Assignment.h"

#include "core/base/Parallel.h"
#include "core/tensor/Numbering.h"
#include "core/tensor/build/TensorMaker.h"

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

/// The entries before and after the run that holds a box are copied whole, on all threads; `change` makes that run
/// anew.
TensorPtr withRunChanged(const SparseTensor& tensor, const TensorInfo& info, const Selection& box,
                         const Context& context, const std::function<void(const EntryBatch&, EntryFeed&)>& change)
{
    const EntryBatch& all = tensor.entries();
    const EntryBatch run = tensor.candidates(box);
    const auto begin = static_cast<std::size_t>(run.values - all.values);
    TensorBuilder builder(context);
    EntryFeed feed(builder, {tensor.order(), info.kind == ValueKind::Complex}, context);
    const auto keep = [&](const EntryBatch& entries) {
        constexpr std::size_t kPiece = std::size_t{1} << 20U;
        const EntrySpace room = builder.lend(entries.size);
        parallelFor(std::size_t{0}, entries.size, kPiece, [&](std::size_t from) {
            context.checkpoint();
            const std::size_t to = std::min(from + kPiece, entries.size);
            copyEntries(entries.part(from, to), room.part(from, to));
            if (room.imaginary != nullptr && entries.imaginary == nullptr) {
                std::fill(room.imaginary + from, room.imaginary + to, 0);
            }
        });
        builder.accept(entries.size);
    };
    keep(all.part(0, begin));
    change(run, feed);
    feed.flush();
    keep(all.part(begin + run.size, all.size));
    return builder.finish({.info = info}).tensor;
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
    requireRoomFor(info, std::min(count + tensor.nnz(), tensor.shape().cells()), context);
    return withRunChanged(tensor, info, box, context, [&](const EntryBatch& run, EntryFeed& feed) {
        // The box's cells are merged in as they come due, which spares a sort.
        Cell next{};
        std::ranges::copy(cornerOf(box), next.begin());
        bool more = true;
        const auto addNext = [&] {
            feed.add(next.data(), value.real(), value.imag());
            more = advanceInBox(next, box);
        };
        forEachEntry(run, context, [&](const Cell& cell, double real, double imaginary) {
            while (more && std::ranges::lexicographical_compare(std::span(next).first(box.size()),
                                                                std::span(cell).first(box.size()))) {
                addNext();
            }
            if (!isInBox(cell, box)) {
                feed.add(cell.data(), real, imaginary);
            }
        });
        while (more) {
            addNext();
        }
    });
}

TensorPtr eraseCells(const SparseTensor& tensor, const Selection& cells, const Context& context)
{
    const Selection box = closedBox(tensor.shape(), cells);
    return withRunChanged(tensor, tensor.info(), box, context, [&](const EntryBatch& run, EntryFeed& feed) {
        forEachEntry(run, context, [&](const Cell& cell, double value, double imaginary) {
            if (!isInBox(cell, box)) {
                feed.add(cell.data(), value, imaginary);
            }
        });
    });
}

} // namespace tenscope
