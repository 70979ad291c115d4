#pragma once

#include "core/base/Context.h"
#include "core/base/Parallel.h"
#include "core/tensor/Selection.h"
#include "core/tensor/SparseTensor.h"

#include <tbb/enumerable_thread_specific.h>

namespace tenscope {

inline constexpr std::size_t kScanBlock = 8192;

/// How many of some sorted indices agree with the first, but for their lowest `shift` bits.
inline std::size_t runLength(std::span<const Index> sorted, int shift = 0)
{
    const auto isAlike = [first = sorted[0] >> shift, shift](Index index) { return index >> shift == first; };
    std::size_t stride = 1;
    while (stride < sorted.size() && isAlike(sorted[stride])) {
        stride *= 2;
    }
    const std::span near = sorted.first(std::min(stride, sorted.size()));
    return std::ranges::partition_point(near.subspan(stride / 2), isAlike) - near.begin();
}

/// Calls `visit(state, block)` for blocks of up to kScanBlock entries, on all threads and in no order. Each thread has
/// a copy of `initial` as its state; these are returned.
template <class State, class Visit>
std::vector<State> scanBlocks(const EntryBatch& entries, const State& initial, const Context& context,
                              const Visit& visit)
{
    tbb::enumerable_thread_specific<State> states(initial);
    forEachBlock(
        entries.size, context,
        [&](std::size_t begin, std::size_t end) { visit(states.local(), entries.part(begin, end)); }, kScanBlock);
    return {std::make_move_iterator(states.begin()), std::make_move_iterator(states.end())};
}

/// The same with `visit(state, place)` for each entry within the selection.
template <class State, class Visit>
std::vector<State> scanSelected(const SparseTensor& tensor, const Selection& selection, const State& initial,
                                const Context& context, const Visit& visit)
{
    const SelectionFilter filter(selection, tensor.shape());
    return scanBlocks(tensor.candidates(selection), initial, context, [&](State& state, const EntryBatch& block) {
        const auto first = static_cast<std::size_t>(block.values - tensor.entries().values);
        if (filter.passesAll()) {
            for (std::size_t place = first, end = first + block.size; place < end; ++place) {
                visit(state, place);
            }
            return;
        }
        std::array<std::uint32_t, kScanBlock> outside{};
        filter.markOutside(block, outside.data());
        for (std::size_t i = 0; i < block.size; ++i) {
            if (outside[i] == 0) {
                visit(state, first + i);
            }
        }
    });
}

/// Calls `visit(i)` for each of the entries that passes, in order and on this thread.
template <class Visit>
void forEachSelected(const EntryBatch& entries, const SelectionFilter& filter, const Context& context,
                     const Visit& visit)
{

    for (std::size_t begin = 0; begin < entries.size; begin += kScanBlock) {
        context.checkpoint();
        const EntryBatch part = entries.part(begin, std::min(begin + kScanBlock, entries.size));
        std::array<std::uint32_t, kScanBlock> outside{};
        filter.markOutside(part, outside.data());
        for (std::size_t i = 0; i < part.size; ++i) {
            if (outside[i] == 0) {
                visit(begin + i);
            }
        }
    }
}

} // namespace tenscope
