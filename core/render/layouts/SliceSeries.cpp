#include "core/render/layouts/SliceSeries.h"

#include "core/render/layouts/Layers.h"
#include "core/render/view/ViewEdits.h"

#include <fmt/format.h>

#include <numeric>

namespace tenscope {

SliceSeries::SliceSeries(const SparseTensor& tensor, View view, const Context& context)
    : m_view(withLayout(std::move(view), Layout::Montage)), m_order(tensor.order())
{
    if (m_order < 3) {
        throw UsageError("a tensor needs three modes to have slices");
    }
    const Plane plane = resolvePlane(tensor, m_view, context);
    m_view.arrangement.page = 0;
    const SlicePage page = pageOfSlices(tensor, m_view, plane, kMostSlices, context);
    if (page.pages > 1) {
        throw LimitError(fmt::format("{} slices are more than the {} that are drawn as frames; select a range of them",
                                     formatCount(page.total), formatCount(kMostSlices)));
    }
    std::ranges::transform(page.slices, std::back_inserter(m_indices),
                           [](IndexRange slice) { return static_cast<Index>(slice.begin); });
    for (std::size_t mode = 0; mode < m_order; ++mode) {
        m_view = m_view.choice(mode).fullest ? withChoice(m_view, m_order, mode, {plane.selection[mode]}) : m_view;
    }
}

View SliceSeries::viewOf(std::size_t slice) const
{
    return asSinglePicture(withChoice(m_view, m_order, m_view.depthMode(), {IndexRange::only(m_indices[slice])}));
}

} // namespace tenscope
