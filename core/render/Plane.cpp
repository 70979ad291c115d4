#include "core/render/Plane.h"

#include "core/analysis/Slices.h"

namespace tenscope {

double Plane::depth() const
{
    double cells = 1;
    for (std::size_t mode = 0; mode < shape.order(); ++mode) {
        cells *= mode == rowMode || mode == columnMode ? 1 : static_cast<double>(selection[mode].size());
    }
    return cells;
}

Viewport Plane::visible(const std::optional<Viewport>& viewport) const
{
    if (!viewport) {
        return Viewport::whole(rows(), columns());
    }
    return {viewport->rows.within(rows()), viewport->columns.within(columns()), viewport->squareCells};
}

Plane resolvePlane(const SparseTensor& tensor, const View& view, const Context& context)
{
    requireFit(view, tensor.shape());
    Plane plane{tensor.shape(), view.rowMode, view.columnMode, {}, tensor.info().modes};
    for (std::size_t mode = 0; mode < tensor.order(); ++mode) {
        const IndexRange range = view.choice(mode).range;
        plane.selection.push_back({range.begin, std::min(range.end, tensor.shape()[mode])});
    }
    for (std::size_t mode = 0; mode < tensor.order(); ++mode) {
        if (view.choice(mode).fullest) {
            plane.selection[mode] = IndexRange::only(fullestSlice(tensor, mode, plane.selection, context));
        }
    }
    return plane;
}

} // namespace tenscope
