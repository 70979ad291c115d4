#include "core/analysis/Slices.h"

#include <tbb/parallel_sort.h>

#include <algorithm>

namespace tenscope {
namespace {

template <class Visit>
void forEachSelectedIndex(const SparseTensor& tensor, std::size_t mode, const Selection& selection,
                          const Context& context, const Visit& visit)
{
    const EntryBatch entries = tensor.candidates(selection);
    const SelectionFilter filter(selection, tensor.shape());
    for (std::size_t i = 0; i < entries.size; ++i) {
        if (i % 65536 == 0) {
            context.checkpoint();
        }
        if (filter.passes(entries, i)) {
            visit(entries.indices[mode][i]);
        }
    }
}

Index mostFrequent(std::span<const Index> sorted, Index fallback)
{
    std::ptrdiff_t most = 0;
    for (auto run = sorted.begin(); run != sorted.end();) {
        const auto end = std::upper_bound(run, sorted.end(), *run);
        if (end - run > most) {
            most = end - run;
            fallback = *run;
        }
        run = end;
    }
    return fallback;
}

} // namespace

Index fullestSlice(const SparseTensor& tensor, std::size_t mode, const Selection& selection, const Context& context)
{
    const IndexRange range = selection[mode];
    const auto first = static_cast<Index>(range.begin);
    if (range.size() <= tensor.candidates(selection).size) {
        std::vector<std::uint64_t> counts(range.size());
        forEachSelectedIndex(tensor, mode, selection, context, [&](Index index) { ++counts[index - first]; });
        return first + static_cast<Index>(std::ranges::max_element(counts) - counts.begin());
    }
    // A mode that is longer than the list of entries gets no array of its length.
    std::vector<Index> indices;
    forEachSelectedIndex(tensor, mode, selection, context, [&](Index index) { indices.push_back(index); });
    tbb::parallel_sort(indices);
    return mostFrequent(indices, first);
}

std::optional<Index> nextNonEmptySlice(const SparseTensor& tensor, std::size_t mode, Selection selection,
                                       Direction direction, const Context& context)
{
    const bool forward = direction == Direction::Forward;
    selection[mode] =
        forward ? IndexRange{selection[mode].end, tensor.shape()[mode]} : IndexRange{0, selection[mode].begin};
    std::optional<Index> nearest;
    forEachSelectedIndex(tensor, mode, selection, context, [&](Index index) {
        if (!nearest || (forward ? index < *nearest : index > *nearest)) {
            nearest = index;
        }
    });
    return nearest;
}

} // namespace tenscope
