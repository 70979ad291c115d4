#include "core/analysis/Excerpt.h"

#include "core/analysis/SelectedEntries.h"
#include "core/tensor/build/TensorMaker.h"

#include <fmt/format.h>

#include <bit>
#include <numeric>

namespace tenscope {
namespace {

TensorPtr excerptIn(const SparseTensor& tensor, Selection selection, const std::vector<std::size_t>& modes,
                    const Context& context)
{
    const EntryBatch entries = tensor.candidates(selection);
    const SelectionFilter filter(selection, tensor.shape());
    selection.push_back({0, 1});
    TensorInfo info{{}, tensor.info().kind, tensor.info().fill};
    std::vector<std::uint64_t> sizes;
    for (const std::size_t mode : modes) {
        sizes.push_back(selection[mode].size());
        info.modes.push_back({mode < tensor.order() ? tensor.modeName(mode) : ""});
    }
    info.shape = Shape(sizes);
    TensorMaker maker(info, 0, context);
    Cell cell{};
    forEachSelected(entries, filter, context, [&](std::size_t i) {
        for (std::size_t k = 0; k < modes.size(); ++k) {
            cell[k] = modes[k] < entries.order
                          ? static_cast<Index>(entries.indices[modes[k]][i] - selection[modes[k]].begin)
                          : 0;
        }
        maker.add(cell, entries.values[i], valueOf(entries, i).imag());
    });
    return maker.finish();
}

std::uint64_t mixedIn(std::uint64_t hash, std::uint64_t word)
{
    hash = (hash ^ word) * 0x9e3779b97f4a7c15U;
    return hash ^ (hash >> 29U);
}

} // namespace

TensorPtr excerptOf(const TensorPtr& tensor, const Selection& selection, const Context& context)
{
    return selection == selectAll(tensor->shape()) ? tensor : excerptIn(*tensor, selection, modesBut(*tensor), context);
}

TensorPtr matrixOf(const TensorPtr& tensor, const Selection& selection, std::size_t rowMode, std::size_t columnMode,
                   const Context& context)
{
    return tensor->order() == 2 && rowMode == 0 ? excerptOf(tensor, selection, context)
                                                : excerptIn(*tensor, selection, {rowMode, columnMode}, context);
}

std::size_t rowPointer(const SparseTensor& matrix, std::uint64_t row)
{
    return std::ranges::lower_bound(matrix.indices(0), row) - matrix.indices(0).begin();
}

std::string fingerprintOf(const SparseTensor& tensor, const Context& context)
{
    // Pictures keep this, so it must never change.
    const EntryBatch& entries = tensor.entries();
    const auto bitsOf = [](double value) { return std::isnan(value) ? 1 : std::bit_cast<std::uint64_t>(value); };
    const auto visit = [&](std::uint64_t& sum, std::size_t place) {
        std::uint64_t hash = mixedIn(1, bitsOf(entries.values[place]));
        for (std::size_t mode = 0; mode < entries.order; ++mode) {
            hash = mixedIn(hash, entries.indices[mode][place]);
        }
        sum += mixedIn(hash, bitsOf(valueOf(entries, place).imag()));
    };
    const auto sums = scanSelected(tensor, selectAll(tensor.shape()), std::uint64_t{0}, context, visit);
    const std::vector<std::uint64_t>& sizes = tensor.shape().sizes();
    return fmt::format("{:016x}",
                       std::accumulate(sizes.begin(), sizes.end(), std::reduce(sums.begin(), sums.end()), mixedIn));
}

} // namespace tenscope
