#pragma once

#include "core/base/Context.h"
#include "core/base/Parallel.h"
#include "core/tensor/Selection.h"
#include "core/tensor/SparseTensor.h"

#include <tbb/enumerable_thread_specific.h>

namespace tenscope {

/// Calls `visit(state, place)` for each entry within the selection, on all threads and in no order. Each thread has a
/// copy of `initial` as its state; these are returned.
template <class State, class Visit>
std::vector<State> scanSelected(const SparseTensor& tensor, const Selection& selection, const State& initial,
                                const Context& context, const Visit& visit)
{
    constexpr std::size_t kBlock = 8192;
    const EntryBatch entries = tensor.candidates(selection);
    const auto first = static_cast<std::size_t>(entries.values - tensor.entries().values);
    const SelectionFilter filter(selection, tensor.shape());
    const std::size_t blocks = (entries.size + kBlock - 1) / kBlock;
    tbb::enumerable_thread_specific<State> states(initial);
    parallelFor(std::size_t{0}, blocks, [&](std::size_t block) {
        context.checkpoint();
        const std::size_t begin = block * kBlock;
        const EntryBatch part = entries.part(begin, std::min(begin + kBlock, entries.size));
        State& state = states.local();
        if (filter.passesAll()) {
            for (std::size_t place = first + begin, end = place + part.size; place < end; ++place) {
                visit(state, place);
            }
            return;
        }
        std::array<std::uint32_t, kBlock> outside{};
        filter.markOutside(part, outside.data());
        for (std::size_t i = 0; i < part.size; ++i) {
            if (outside[i] == 0) {
                visit(state, first + begin + i);
            }
        }
    });
    return {std::make_move_iterator(states.begin()), std::make_move_iterator(states.end())};
}

/// Calls `visit(i)` for each of the entries that passes, in order and on this thread.
template <class Visit>
void forEachSelected(const EntryBatch& entries, const SelectionFilter& filter, const Context& context,
                     const Visit& visit)
{
    constexpr std::size_t kBlock = 8192;
    for (std::size_t begin = 0; begin < entries.size; begin += kBlock) {
        context.checkpoint();
        const EntryBatch part = entries.part(begin, std::min(begin + kBlock, entries.size));
        std::array<std::uint32_t, kBlock> outside{};
        filter.markOutside(part, outside.data());
        for (std::size_t i = 0; i < part.size; ++i) {
            if (outside[i] == 0) {
                visit(begin + i);
            }
        }
    }
}

} // namespace tenscope
