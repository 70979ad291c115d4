#include "core/analysis/Excerpt.h"

#include "core/analysis/SelectedEntries.h"
#include "core/base/Parallel.h"
#include "core/platform/Vectorized.h"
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

constexpr std::size_t kHashBlock = 512;

/// The sum of the hashes of up to kHashBlock entries. It goes column by column, so that it can use vector instructions.
TENSCOPE_VECTORIZED std::uint64_t sumOfHashes(const EntryBatch& entries)
{
    const auto bitsOf = [](double value) { return std::isnan(value) ? 1 : std::bit_cast<std::uint64_t>(value); };
    const std::size_t size = entries.size;
    std::array<std::uint64_t, kHashBlock> hashes{};
    for (std::size_t i = 0; i < size; ++i) {
        hashes[i] = mixedIn(1, bitsOf(entries.values[i]));
    }
    for (const Index* column : std::span(entries.indices).first(entries.order)) {
        for (std::size_t i = 0; i < size; ++i) {
            hashes[i] = mixedIn(hashes[i], column[i]);
        }
    }
    for (std::size_t i = 0; entries.imaginary != nullptr && i < size; ++i) {
        hashes[i] ^= bitsOf(entries.imaginary[i]);
    }
    std::uint64_t sum = 0;
    for (std::size_t i = 0; i < size; ++i) {
        sum += mixedIn(hashes[i], 0);
    }
    return sum;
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
    constexpr std::size_t kPiece = 256 * kHashBlock;
    std::vector<std::uint64_t> sums((tensor.nnz() + kPiece - 1) / kPiece);
    forEachInParallel(sums.size(), context, [&](std::size_t piece) {
        const std::size_t end = std::min((piece + 1) * kPiece, tensor.nnz());
        for (std::size_t begin = piece * kPiece; begin < end; begin += kHashBlock) {
            sums[piece] += sumOfHashes(tensor.entries().part(begin, std::min(begin + kHashBlock, end)));
        }
    });
    const std::vector<std::uint64_t>& sizes = tensor.shape().sizes();
    return fmt::format("{:016x}",
                       std::accumulate(sizes.begin(), sizes.end(), std::reduce(sums.begin(), sums.end()), mixedIn));
}

} // namespace tenscope
