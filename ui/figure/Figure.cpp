#include "ui/figure/Figure.h"

#include "core/render/Readout.h"
#include "ui/figure/Axes.h"
#include "ui/figure/Cells.h"
#include "ui/figure/ColorBar.h"
#include "ui/figure/Labels.h"
#include "ui/figure/Margins.h"
#include "ui/figure/Overlays.h"
#include "ui/figure/QtText.h"
#include "ui/figure/Stems.h"

#include <QPainter>

namespace tenscope::ui {
namespace {

FramePtr overviewFor(const SceneRequest& request, const FigureLayout& layout, const FramePtr& earlier,
                     const Context& context)
{
    const Plane& plane = request.plane;
    const Viewport whole = plane.visible({});
    if (layout.viewport.rows == whole.rows && layout.viewport.columns == whole.columns) {
        return nullptr;
    }
    const auto side = static_cast<int>(layout.overviewRoom().width() * request.surface.pixelRatio);
    const PixelSize size = whole.sizeWithin({side, plane.isVectorAcross() ? side / 2 : side});
    if (const FramePtr known = earlier ? earlier->overview : nullptr;
        known && known->tensor == request.loaded.tensor && known->grid.plane() == plane &&
        known->shades.cols == size.width &&
        known->palette[shade::kAbsent] == backgroundColor(request.surface.background)) {
        return known;
    }
    FrameRequest small = request.frames(size);
    small.viewport = whole;
    small.colors = {};
    return std::make_shared<const Frame>(renderFrame(small, context));
}

} // namespace

FramePtr frameFor(const SceneRequest& request, const FramePtr& earlier, const Context& context)
{
    const auto& [surface, loaded, plane, view, unused] = request;
    const Viewport viewport = plane.visible(view.viewport);
    Marks marks = loaded.trace && !view.overlays.empty() ? loaded.trace->marks(view.overlays, plane.cellsIn(viewport),
                                                                               plane.rowMode, plane.columnMode, context)
                                                         : Marks();
    const bool withProfiles =
        view.arrangement.weight != Weight::Off && plane.shape.order() > 1 && FigureLayout::isRoomy(surface);
    const FigureLayout layout(surface, plane, viewport, !marks.overlays.empty(), withProfiles);
    FrameRequest wanted = request.frames(layout.plotPixels);
    if (plane.isVectorAcross() && wanted.colors.show == Show::Auto) {
        wanted.colors.show = Show::Value; // A stem's color then agrees with its height.
    }
    const auto frame = std::make_shared<Frame>(renderFrame(wanted, context));
    frame->marks = std::move(marks);
    if (withProfiles) {
        const auto edges =
            edgeProfiles(*loaded.tensor, frame->grid, summedPart(view, *loaded.tensor, loaded.summary), context);
        frame->edges.assign(edges.begin(), edges.end());
    }
    if (plane.isVectorAcross()) {
        frame->stems = stemsOf(*loaded.tensor, frame->grid, context);
    }
    frame->overview = FigureLayout::isRoomy(surface) ? overviewFor(request, layout, earlier, context) : nullptr;
    return frame;
}

FigureLayout layoutFor(const Surface& surface, const Frame& frame, const Viewport& viewport)
{
    return {surface, frame.grid.plane(), viewport, !frame.marks.overlays.empty(), !frame.edges.empty()};
}

void paintFigure(QPainter& painter, const FigureLayout& layout, const Frame& frame, const QString& title)
{
    painter.save();
    painter.fillRect(QRectF({0, 0}, layout.surface.size).toAlignedRect(), layout.surface.paper());
    drawHeading(painter, layout.surface, layout.trimmedPlot().topLeft(), title, toQt(describeFrame(frame)),
                frame.overview ? std::optional(layout.overviewRoom().left()) : std::nullopt);
    if (frame.stems.empty()) {
        paintCenters(painter, layout, frame.marks);
        paintCells(painter, layout, frame);
        paintOverlays(painter, layout, frame.marks);
    } else {
        paintStems(painter, layout, frame);
    }
    paintAxes(painter, layout, frame);
    paintEdgeProfiles(painter, layout, frame);
    paintColorBar(painter, layout.surface, layout.plot.adjusted(0, 0, layout.profileDepth, 0), frame);
    paintOverview(painter, layout, frame);
    painter.restore();
}

} // namespace tenscope::ui
