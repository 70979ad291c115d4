#include "core/render/layouts/Pairs.h"

namespace tenscope {

Pairs::Pairs(FrameRequest request, std::optional<Part> summed, const Context& context)
{
    const Selection selection = request.plane.selection;
    const Shape& shape = request.tensor->shape();
    // All panels show one quantity. Their bins hold different numbers of cells, so sums would not compare.
    ColorOptions& colors = request.colors;
    if (colors.show == Show::Auto && !request.compared) {
        const Quantity usual = chooseQuantity(colors, *request.tensor, request.summary, request.plane, false);
        colors.show = usual.show;
        colors.reduce = colors.reduce == Reduce::Auto ? Reduce::Mean : colors.reduce;
    }
    std::vector<BinGrid> grids;
    Plane& plane = request.plane;
    for (plane.columnMode = 0; plane.columnMode < shape.order(); ++plane.columnMode) {

        for (plane.rowMode = 0; plane.rowMode < plane.columnMode; ++plane.rowMode) {
            plane.selection = selection;
            plane.selection[plane.rowMode] = {0, shape[plane.rowMode]};
            plane.selection[plane.columnMode] = {0, shape[plane.columnMode]};
            request.viewport = plane.visible({});
            grids.push_back(emptyGrid(request, context));
        }
    }
    // They are all filled at once, so that a stream is read only once.
    const std::size_t panelCount = grids.size();
    for (std::size_t mode = 0; mode < shape.order(); ++mode) {
        grids.push_back(profileGrid(shape, mode, selection, summed));
    }
    fillGrids(grids, *request.tensor, request.supply.get(), context);
    std::ranges::transform(std::span(grids).subspan(panelCount), std::back_inserter(profiles), profileFrom);
    grids.erase(grids.begin() + static_cast<std::ptrdiff_t>(panelCount), grids.end());
    panels = colorTogether(std::move(grids), request);
    for (Frame& panel : panels) {
        panel.viewport = panel.grid.plane().visible({});
    }
}

} // namespace tenscope
