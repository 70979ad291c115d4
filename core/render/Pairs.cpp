#include "core/render/Pairs.h"

namespace tenscope {

Pairs::Pairs(FrameRequest request, std::optional<Part> summed, const Context& context)
{
    const Selection selection = request.plane.selection;
    const Shape& shape = request.tensor->shape();
    // All panels show one quantity. Their bins hold different numbers of cells, so sums would not compare.
    ColorOptions& colors = request.colors;
    if (colors.show == Show::Auto) {
        const Quantity usual = chooseQuantity(colors, *request.tensor, request.summary, request.plane, false);
        colors.show = usual.show;
        colors.reduce = colors.reduce == Reduce::Auto ? Reduce::Mean : colors.reduce;
    }
    std::vector<BinGrid> grids;
    Plane& plane = request.plane;
    for (plane.columnMode = 0; plane.columnMode < shape.order(); ++plane.columnMode) {
        profiles.push_back(profileOf(*request.tensor, plane.columnMode, selection, summed, context));
        for (plane.rowMode = 0; plane.rowMode < plane.columnMode; ++plane.rowMode) {
            plane.selection = selection;
            plane.selection[plane.rowMode] = {0, shape[plane.rowMode]};
            plane.selection[plane.columnMode] = {0, shape[plane.columnMode]};
            request.viewport = plane.visible({});
            grids.push_back(binEntries(request, context));
        }
    }
    panels = colorTogether(std::move(grids), request);
}

} // namespace tenscope
