#include "core/ops/Growth.h"

#include "core/base/Text.h"
#include "core/tensor/Comparison.h"
#include "core/tensor/Numbering.h"
#include "core/tensor/Selection.h"
#include "core/tensor/build/TensorMaker.h"

#include <fmt/format.h>

namespace tenscope {
namespace {

ModeInfo concatenatedMode(const TensorInfo& first, const TensorInfo& second, std::size_t mode, const Context& context)
{
    ModeInfo joined{first.modes[mode].name};
    if (first.modes[mode].labels || second.modes[mode].labels) {
        context.memory.require(16 * static_cast<double>(first.shape[mode] + second.shape[mode]), "the labels");
        const auto labels = std::make_shared<Labels>();
        for (const TensorInfo* part : {&first, &second}) {
            for (std::uint64_t index = 0; index < part->shape[mode]; ++index) {
                labels->append(part->modes[mode].labelOf(index));
            }
        }
        joined.labels = labels;
    }
    return joined;
}

} // namespace

TensorPtr unfold(const SparseTensor& tensor, std::size_t mode, std::uint64_t size, std::uint64_t step,
                 const Context& context)
{
    requireMode(tensor.shape(), mode);
    const std::uint64_t length = tensor.shape()[mode];
    if (size == 0 || size > length || step == 0) {
        throw UsageError(fmt::format("the size must be from 1 to {}, and the step at least 1", length));
    }
    const std::uint64_t windows = ((length - size) / step) + 1;
    const auto windowsOf = [&](std::uint64_t index) {
        const std::uint64_t end = std::min((index / step) + 1, windows);
        return IndexRange{std::min(index < size ? 0 : ((index - size) / step) + 1, end), end};
    };
    long double count = 0;
    for (const Index index : tensor.indices(mode)) {
        count += windowsOf(index).size();
    }
    TensorInfo info = tensor.info();
    std::vector<std::uint64_t> sizes = info.shape.sizes();
    sizes[mode] = windows;
    sizes.push_back(size);
    info.shape = Shape(sizes);
    // A window goes by its first index.
    info.modes[mode] = info.modes[mode].renumbered(
        windows, [step](Index window) { return static_cast<Index>(window * step); }, context);
    info.modes[mode].origins = nullptr;
    TensorMaker maker(info, count, context);
    forEachEntry(tensor.entries(), context, [&](Cell& cell, double value, double imaginary) {
        const std::uint64_t index = cell[mode];
        const IndexRange range = windowsOf(index);
        for (std::uint64_t window = range.begin; window < range.end; ++window) {
            cell[mode] = static_cast<Index>(window);
            cell[tensor.order()] = static_cast<Index>(index - (window * step));
            maker.add(cell, value, imaginary);
        }
    });
    return maker.finish();
}

TensorPtr repeat(const SparseTensor& tensor, std::vector<std::uint64_t> counts, const Context& context)
{
    const std::size_t order = std::max(counts.size(), tensor.order());
    const std::size_t added = order - tensor.order();
    counts.insert(counts.begin(), order - counts.size(), 1);
    if (std::ranges::count(counts, 0) + std::ranges::count(counts, kOpenEnd) > 0) {
        throw UsageError("each count must be at least 1");
    }
    const Shape copies(counts);
    TensorInfo info = tensor.info();
    std::vector<std::uint64_t> tile = info.shape.sizes();
    tile.insert(tile.begin(), added, 1);
    info.modes.insert(info.modes.begin(), added, ModeInfo());
    std::vector<std::uint64_t> sizes(order);
    std::ranges::transform(tile, counts, sizes.begin(), [](long double size, std::uint64_t count) {
        if (size * count > kMaxModeSize) {
            throw LimitError("a mode would have the size " + formatRounded(static_cast<double>(size * count), 10) +
                             "; sizes run from 1 to " + std::to_string(kMaxModeSize));
        }
        return static_cast<std::uint64_t>(size * count);
    });
    info.shape = Shape(sizes);
    requireRoomFor(info, copies.cells() * tensor.nnz(), context);
    for (std::size_t mode = added; mode < order; ++mode) {
        if (counts[mode] > 1) {
            const auto oldOf = [size = tile[mode]](Index index) { return static_cast<Index>(index % size); };
            info.modes[mode] = info.modes[mode].renumbered(sizes[mode], oldOf, context);
        }
    }
    TensorMaker maker(info, 0, context);
    const Selection allCopies = selectAll(copies);
    Cell copy{};
    Cell moved{};
    for (bool more = tensor.nnz() > 0; more; more = advanceInBox(copy, allCopies)) {
        forEachEntry(tensor.entries(), context, [&](const Cell& cell, double value, double imaginary) {
            for (std::size_t mode = 0; mode < order; ++mode) {
                moved[mode] = static_cast<Index>((copy[mode] * tile[mode]) + (mode < added ? 0 : cell[mode - added]));
            }
            maker.add(moved, value, imaginary);
        });
    }
    return maker.finish();
}

TensorPtr expand(const SparseTensor& tensor, const std::vector<std::uint64_t>& sizes, const Context& context)
{
    if (sizes.size() < tensor.order()) {
        throw UsageError(fmt::format("give a size for each of the {} modes", tensor.order()));
    }
    std::vector<std::uint64_t> counts = sizes;
    for (std::size_t mode = 0; mode < tensor.order(); ++mode) {
        std::uint64_t& count = counts[sizes.size() - tensor.order() + mode];
        if (count == kOpenEnd || count == tensor.shape()[mode]) {
            count = 1;
        } else if (tensor.shape()[mode] != 1) {
            throw UsageError(fmt::format("{} has the size {}, and only a size of 1 can grow", modeLabel(mode),
                                         tensor.shape()[mode]));
        }
    }
    return repeat(tensor, counts, context);
}

TensorPtr concat(const SparseTensor& first, std::size_t mode, const SparseTensor& second, const Context& context)
{
    requireMode(first.shape(), mode);
    std::vector<std::uint64_t> sizes = first.shape().sizes();
    sizes[mode] = second.order() == first.order() ? second.shape()[mode] : 0;
    if (sizes != second.shape().sizes()) {
        throw UsageError(fmt::format("the shapes {} and {} may differ only in {}", first.shape().toString(),
                                     second.shape().toString(), modeLabel(mode)));
    }
    const double fill = first.info().fill;
    if (!isSameValue(fill, second.info().fill)) {
        throw UsageError(fmt::format("the fill values {} and {} differ", fill, second.info().fill));
    }
    sizes[mode] += first.shape()[mode];
    TensorInfo info{Shape(sizes), std::max(first.info().kind, second.info().kind), fill, first.info().modes};
    info.modes[mode] = concatenatedMode(first.info(), second.info(), mode, context);
    TensorMaker maker(info, first.nnz() + second.nnz(), context);
    for (std::uint64_t offset = 0; const SparseTensor* part : {&first, &second}) {
        forEachEntry(part->entries(), context, [&](Cell& cell, double value, double imaginary) {
            cell[mode] = static_cast<Index>(cell[mode] + offset);
            maker.add(cell, value, imaginary);
        });
        offset += part->shape()[mode];
    }
    return maker.finish();
}

} // namespace tenscope
