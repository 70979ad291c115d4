#pragma once

#include "core/render/Frame.h"

namespace tenscope {

/// All the slices along a view's third mode, as pictures of their own.
class SliceSeries {
public:
    static constexpr std::size_t kMostSlices = 10'000;

    /// Within a range of that mode, if one is selected, and without the empty ones if the view skips those.
    SliceSeries(const SparseTensor& tensor, View view, const Context& context);

    std::size_t size() const { return m_indices.size(); }
    Index indexOf(std::size_t slice) const { return m_indices[slice]; }
    /// The single picture of one.
    View viewOf(std::size_t slice) const;

private:
    View m_view;
    std::size_t m_order;
    std::vector<Index> m_indices;
};

} // namespace tenscope
