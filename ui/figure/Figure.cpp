#include "ui/figure/Figure.h"

#include "core/render/Readout.h"
#include "ui/figure/Axes.h"
#include "ui/figure/Cells.h"
#include "ui/figure/ColorBar.h"
#include "ui/figure/Labels.h"
#include "ui/figure/Overlays.h"
#include "ui/figure/QtText.h"

#include <QPainter>

namespace tenscope::ui {
namespace {

Marks marksInView(const Trace& trace, const Plane& plane, const Viewport& viewport, const View& view,
                  const Context& context)
{
    Selection selection = plane.selection;
    for (const auto& [mode, visible] :
         {std::pair{plane.rowMode, viewport.rows}, {plane.columnMode, viewport.columns}}) {
        if (mode < selection.size()) {
            selection[mode] = {static_cast<std::uint64_t>(visible.begin),
                               static_cast<std::uint64_t>(std::ceil(visible.end))};
        }
    }
    return trace.marks(view.overlays, selection, plane.rowMode, plane.columnMode, context);
}

} // namespace

FramePtr frameFor(const Surface& surface, const LoadedTensor& loaded, const Plane& plane, const View& view,
                  const Context& context)
{
    const Viewport viewport = plane.visible(view.viewport);
    const Marks marks =
        loaded.trace && !view.overlays.empty() ? marksInView(*loaded.trace, plane, viewport, view, context) : Marks();
    const FigureLayout layout(surface, plane, viewport, !marks.overlays.empty());
    return renderFrame(
        {loaded.tensor, loaded.summary, plane, viewport, view.colors, layout.plotPixels, surface.background, marks},
        context);
}

FigureLayout layoutFor(const Surface& surface, const Frame& frame, const Viewport& viewport)
{
    return {surface, frame.grid.plane(), viewport, !frame.marks.overlays.empty()};
}

void paintFigure(QPainter& painter, const FigureLayout& layout, const Frame& frame, const QString& title)
{
    painter.save();
    painter.fillRect(QRectF({0, 0}, layout.surface.size).toAlignedRect(), layout.surface.paper());
    drawHeading(painter, layout.surface, layout.plot.topLeft(), title, toQt(describeFrame(frame)));
    paintCenters(painter, layout, frame.marks);
    paintCells(painter, layout, frame);
    paintOverlays(painter, layout, frame.marks);
    paintAxes(painter, layout, frame);
    paintColorBar(painter, layout.surface, layout.plot, frame);
    painter.restore();
}

} // namespace tenscope::ui
