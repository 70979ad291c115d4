#include "core/render/view/Plane.h"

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
    const Viewport wanted = viewport.value_or(Viewport::whole(rows(), columns()));
    const bool isSquare = aspect == Aspect::Auto ? wanted.squareCells : aspect == Aspect::Square;
    return {wanted.rows.within(rows()), wanted.columns.within(columns()), isSquare && !isVectorAcross()};
}

Selection Plane::narrowed(IndexRange rows, IndexRange columns) const
{
    Selection cells = selection;
    cells.resize(std::max<std::size_t>(cells.size(), 2));
    cells[rowMode] = rows;
    cells[columnMode] = columns;
    cells.resize(shape.order());
    return cells;
}

Selection Plane::cellsIn(const Viewport& viewport) const
{
    const auto touched = [](Interval visible) {
        return IndexRange{static_cast<std::uint64_t>(visible.begin),
                          static_cast<std::uint64_t>(std::ceil(visible.end))};
    };
    return narrowed(touched(viewport.rows), touched(viewport.columns));
}

Plane resolvePlane(const SparseTensor& tensor, const View& view, const Context& context)
{
    requireFit(view, tensor.shape());
    Plane plane{tensor.shape(), view.rowMode, view.columnMode, {}, tensor.info().modes, view.arrangement.aspect};
    for (std::size_t mode = 0; mode < tensor.order(); ++mode) {
        const IndexRange range = view.choice(mode).range;
        plane.selection.push_back({range.begin, std::min(range.end, tensor.shape()[mode])});
        plane.modes[mode].groups = view.hasOutlines ? plane.modes[mode].groups : nullptr;
    }
    for (std::size_t mode = 0; mode < tensor.order(); ++mode) {
        if (view.choice(mode).fullest && view.arrangement.kind().hasAxes) {
            plane.selection[mode] = IndexRange::only(fullestSlice(tensor, mode, plane.selection, context));
        }
    }
    return plane;
}

} // namespace tenscope
