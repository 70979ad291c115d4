#include "core/analysis/Slices.h"

#include "core/analysis/SelectedEntries.h"
#include "core/base/ParallelSort.h"

namespace tenscope {

std::vector<SliceCount> entriesPerSlice(const SparseTensor& tensor, std::size_t mode, const Selection& selection,
                                        const Context& context)
{
    const Index* column = tensor.entries().indices[mode];
    const IndexRange range = selection[mode];
    const auto first = static_cast<Index>(range.begin);
    std::vector<SliceCount> slices;
    Selection slab = selectAll(tensor.shape());
    slab[0] = selection[0];
    if (const EntryBatch run = tensor.candidates(selection); mode == 0 && slab == selection) {
        for (std::span rest(run.indices[0], run.size); !rest.empty(); rest = rest.subspan(slices.back().entries)) {
            slices.push_back({rest[0], runLength(rest)});
        }
        return slices;
    }
    if (range.size() <= tensor.candidates(selection).size / 4) {
        const auto parts = scanSelected(tensor, selection, std::vector<std::uint64_t>(range.size()), context,
                                        [=](auto& counts, std::size_t place) { ++counts[column[place] - first]; });
        for (std::size_t i = 0; i < range.size(); ++i) {
            std::uint64_t count = 0;
            std::ranges::for_each(parts, [&](const auto& counts) { count += counts[i]; });
            if (count > 0) {
                slices.push_back({static_cast<Index>(first + i), count});
            }
        }
        return slices;
    }
    // A mode that is long beside the list of entries gets no array of its length.
    std::vector<Index> indices;
    for (const auto& part : scanSelected(tensor, selection, std::vector<Index>(), context,
                                         [=](auto& found, std::size_t place) { found.push_back(column[place]); })) {
        indices.insert(indices.end(), part.begin(), part.end());
    }
    parallelSort(indices);
    for (const Index index : indices) {
        if (slices.empty() || slices.back().index != index) {
            slices.push_back({index, 0});
        }
        ++slices.back().entries;
    }
    return slices;
}

Index fullestSlice(const SparseTensor& tensor, std::size_t mode, const Selection& selection, const Context& context)
{
    const std::vector<SliceCount> slices = entriesPerSlice(tensor, mode, selection, context);
    return slices.empty() ? static_cast<Index>(selection[mode].begin)
                          : std::ranges::max(slices, {}, &SliceCount::entries).index;
}

std::optional<Index> nextNonEmptySlice(const SparseTensor& tensor, std::size_t mode, Selection selection,
                                       Direction direction, const Context& context)
{
    const bool forward = direction == Direction::Forward;
    selection[mode] =
        forward ? IndexRange{selection[mode].end, tensor.shape()[mode]} : IndexRange{0, selection[mode].begin};
    std::optional<Index> nearest;
    const auto take = [forward](std::optional<Index>& best, Index index) {
        best = forward ? std::min(best.value_or(index), index) : std::max(best.value_or(index), index);
    };
    const auto visit = [&](std::optional<Index>& best, std::size_t place) { take(best, tensor.indices(mode)[place]); };
    for (const std::optional<Index>& found : scanSelected(tensor, selection, nearest, context, visit)) {
        if (found) {
            take(nearest, *found);
        }
    }
    return nearest;
}

} // namespace tenscope
