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

void SliceSeries::include(const BinGrid& grid)
{
    ColorOptions logarithmic = m_view.colors;
    logarithmic.scale = Scale::Log;
    m_scales.emplace_back(chooseScale({&grid, 1}, m_view.colors), chooseScale({&grid, 1}, logarithmic));
}

ColorScale SliceSeries::scale() const
{
    std::vector<double> highs;
    ColorScale all;
    for (const auto& [own, unused] : m_scales) {
        all.logarithmic = all.logarithmic || own.logarithmic;
        if (const auto arm = own.positive ? own.positive : own.negative) {
            all.onlyNumber = highs.empty() || all.onlyNumber == own.onlyNumber ? own.onlyNumber : std::nullopt;
            highs.push_back(arm->high);
        }
    }
    std::ranges::sort(highs);
    all.logarithmic = all.logarithmic || (m_view.colors.scale == Scale::Auto && !highs.empty() &&
                                          highs.back() > 4 * highs[highs.size() / 2]);
    const auto widen = [](std::optional<ColorScale::Arm>& arm, const std::optional<ColorScale::Arm>& by) {
        if (by) {
            const ColorScale::Arm was = arm.value_or(*by);
            arm = {std::min(was.low, by->low), std::max(was.high, by->high), was.clampedLow || by->clampedLow,
                   was.clampedHigh || by->clampedHigh};
        }
    };
    for (const auto& [own, logarithmic] : m_scales) {
        const ColorScale& part = all.logarithmic ? logarithmic : own;
        widen(all.positive, part.positive);
        widen(all.negative, part.negative);
        all.hasZero = all.hasZero || part.hasZero;
        all.hasNonFinite = all.hasNonFinite || part.hasNonFinite;
        all.showsKinds = part.showsKinds;
        all.nonzeroBins = std::max(all.nonzeroBins, part.nonzeroBins);
    }
    return all;
}

} // namespace tenscope
