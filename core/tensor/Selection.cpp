#include "core/tensor/Selection.h"

namespace tenscope {

Selection selectAll(const Shape& shape)
{
    Selection selection;
    for (const std::uint64_t size : shape.sizes()) {
        selection.push_back({0, size});
    }
    return selection;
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

void SelectionFilter::markOutside(const EntryBatch& entries, std::uint32_t* marks) const
{
    for (const Test& test : m_tests) {
        const Index* indices = entries.indices[test.mode];
        const auto first = static_cast<Index>(test.range.begin);
        const auto size = static_cast<Index>(test.range.size());
        for (std::size_t i = 0; i < entries.size; ++i) {
            marks[i] |= indices[i] - first < size ? 0 : ~std::uint32_t{0};
        }
    }
}

} // namespace tenscope
