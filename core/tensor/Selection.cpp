#include "core/tensor/Selection.h"

#include "core/platform/Vectorized.h"

#include <algorithm>

namespace tenscope {

Selection selectAll(const Shape& shape)
{
    Selection selection;
    for (const std::uint64_t size : shape.sizes()) {
        selection.push_back({0, size});
    }
    return selection;
}

Selection cellsAt(std::span<const Index> coordinate)
{
    Selection cells(coordinate.size());
    std::ranges::transform(coordinate, cells.begin(), IndexRange::only);
    return cells;
}

std::vector<Index> cornerOf(const Selection& cells)
{
    std::vector<Index> corner;
    for (const IndexRange& range : cells) {
        corner.push_back(static_cast<Index>(range.begin));
    }
    return corner;
}

SelectionFilter::SelectionFilter(const Selection& selection, const Shape& shape)
{
    for (std::size_t mode = 0; mode < shape.order(); ++mode) {
        if (selection[mode].size() != shape[mode]) {
            m_tests.push_back({mode, selection[mode]});
        }
    }
}

namespace {

TENSCOPE_VECTORIZED void markBeyond(const Index* indices, std::size_t count, Index first, Index size,
                                    std::uint32_t* marks)
{
    for (std::size_t i = 0; i < count; ++i) {
        marks[i] |= indices[i] - first < size ? 0 : ~std::uint32_t{0};
    }
}

} // namespace

void SelectionFilter::markOutside(const EntryBatch& entries, std::uint32_t* marks) const
{
    for (const Test& test : m_tests) {
        markBeyond(entries.indices[test.mode], entries.size, static_cast<Index>(test.range.begin),
                   static_cast<Index>(test.range.size()), marks);
    }
}

} // namespace tenscope
