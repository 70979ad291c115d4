#include "ui/figure/scenes/SingleScene.h"

#include "core/render/Readout.h"
#include "core/render/color/KernelMarks.h"
#include "ui/figure/QtText.h"
#include "ui/figure/parts/Axes.h"
#include "ui/figure/parts/Cells.h"
#include "ui/figure/parts/ColorBar.h"
#include "ui/figure/parts/KernelOverlays.h"
#include "ui/figure/parts/Labels.h"
#include "ui/figure/parts/Margins.h"
#include "ui/figure/parts/Stems.h"
#include "ui/figure/parts/TraceOverlays.h"

#include <QPainter>

namespace tenscope::ui {
namespace {

FramePtr overviewFor(const SceneRequest& request, const FigureLayout& layout, const Frame* earlier,
                     const Context& context)
{
    const Plane& plane = request.plane;
    const Viewport whole = plane.visible({});
    if (layout.viewport.rows == whole.rows && layout.viewport.columns == whole.columns) {
        return nullptr;
    }
    const auto side = static_cast<int>(layout.overviewRoom().width() * request.surface.pixelRatio);
    const PixelSize size = whole.sizeWithin({side, plane.isVectorAcross() ? side / 2 : side});
    if (const FramePtr known = earlier != nullptr ? earlier->overview : nullptr;
        known && known->tensor == request.loaded.tensor && known->grid.plane() == plane &&
        known->shades.cols == size.width &&
        known->palette[shade::kAbsent] == backgroundColor(request.surface.background)) {
        return known;
    }
    FrameRequest small = request.frames(size);
    small.viewport = whole;
    small.colors = {};
    try {
        return std::make_shared<const Frame>(renderFrame(small, context));
    } catch (const NeedsReading&) {
        return nullptr;
    }
}

std::shared_ptr<const KernelSurvey> surveyFor(const SceneRequest& request, const Frame* earlier, const Context& context)
{
    const LoadedTensor& loaded = request.loaded;
    const Plane& plane = request.plane;
    if (request.view.kernelOverlay.kind == KernelOverlay::Kind::None || loaded.report.streamed) {
        return nullptr;
    }
    if (earlier != nullptr && earlier->kernelOverlay &&
        earlier->kernelOverlay->kernelOverlay == request.view.kernelOverlay && earlier->tensor == loaded.tensor &&
        earlier->grid.plane() == plane) {
        return earlier->kernelOverlay;
    }
    return std::make_shared<const KernelSurvey>(
        surveyKernelOverlay(loaded.compared ? *loaded.compared->a : *loaded.tensor, plane.selection, plane.rowMode,
                            plane.columnMode, request.view.kernelOverlay, context));
}

/// A's frame, with B's as its twin. They show one quantity on one scale.
Frame sideBySide(FrameRequest request, const Context& context)
{
    const ComparedPtr compared = std::exchange(request.compared, nullptr);
    request.summary = compared->summary;
    std::vector grids(2, emptyGrid(request, context, 2));
    fillGrids(std::span(grids).first(1), *compared->a, nullptr, context);
    fillGrids(std::span(grids).last(1), *compared->b, nullptr, context);
    request.compared = compared;
    std::vector<Frame> frames = colorTogether(std::move(grids), request);
    frames[0].twin = std::make_shared<const Frame>(std::move(frames[1]));
    return std::move(frames[0]);
}

void paintPlot(QPainter& painter, const FigureLayout& layout, const Frame& frame)
{
    if (frame.stems.empty()) {
        paintCenters(painter, layout, frame.marks);
        paintCells(painter, layout, frame);
        paintOverlays(painter, layout, frame.marks);
        paintRings(painter, layout.surface, layout.toSurface(frame.viewport.rows, frame.viewport.columns), layout.plot,
                   frame);
    } else {
        paintStems(painter, layout, frame);
    }
    paintKernelOverlay(painter, layout, frame);
}

/// The frame that fills the plot, with all that stands around it.
FramePtr frameFor(const SceneRequest& request, const Context& context)
{
    const Frame* earlier = request.earlier ? &request.earlier->key() : nullptr;
    const Surface& surface = request.surface;
    const LoadedTensor& loaded = request.loaded;
    const Plane& plane = request.plane;
    const View& view = request.view;
    const Viewport viewport = plane.visible(view.viewport);
    Marks marks = loaded.trace && !view.overlays.empty() ? loaded.trace->marks(view.overlays, plane.cellsIn(viewport),
                                                                               plane.rowMode, plane.columnMode, context)
                                                         : Marks();
    const auto kernelOverlay = surveyFor(request, earlier, context);
    const bool twin = loaded.compared && loaded.compared->options.show == CompareOptions::Show::SideBySide;
    const bool withProfiles =
        view.arrangement.weight != Weight::Off && plane.shape.order() > 1 && FigureLayout::isRoomy(surface) && !twin;
    const FigureLayout layout(surface, plane, viewport,
                              {(marks.overlays.empty() ? 0 : 1) + (kernelOverlay ? 1 : 0), withProfiles, twin});

    FrameRequest wanted = request.frames(layout.plotPixels);
    if (plane.isVectorAcross() && wanted.colors.show == Show::Auto) {
        wanted.colors.show = Show::Value; // A stem's color then agrees with its height.
    }
    const auto frame = std::make_shared<Frame>(twin ? sideBySide(wanted, context) : request.render(wanted, context));
    frame->marks = std::move(marks);
    frame->kernelOverlay = kernelOverlay;
    frame->kernelMarks = kernelOverlay ? markKernelOverlay(*kernelOverlay, frame->grid, context) : cv::Mat();
    if (withProfiles) {
        const auto edges =
            edgeProfiles(*loaded.tensor, frame->grid, summedPart(view, loaded), context, wanted.supply.get());
        frame->edges.assign(edges.begin(), edges.end());
    }
    if (plane.isVectorAcross() && !twin && !frame->scale.showsKinds) {
        frame->stems = stemsOf(*loaded.tensor, frame->grid, context, wanted.supply.get());
    }
    frame->overview = FigureLayout::isRoomy(surface) && surface.heading && surface.colorBar
                          ? overviewFor(request, layout, earlier, context)
                          : nullptr;
    return frame;
}

class SingleScene final : public Scene {
public:
    SingleScene(const SceneRequest& request, const Context& context)
        : Scene(request.surface), m_frame(frameFor(request, context))
    {
    }

    const Frame& key() const override { return *m_frame; }
    bool isOnePlot() const override { return true; }

    void paint(QPainter& painter, const QString& title) const override
    {
        paintFigure(painter, layoutFor(surface(), *m_frame, m_frame->viewport), *m_frame, title);
    }

private:
    FramePtr m_frame;
};

} // namespace

ScenePtr makeSingleScene(const SceneRequest& request, const Context& context)
{
    return std::make_shared<const SingleScene>(request, context);
}

FigureLayout layoutFor(const Surface& surface, const Frame& frame, const Viewport& viewport)
{
    return {surface,
            frame.grid.plane(),
            viewport,
            {(frame.marks.overlays.empty() ? 0 : 1) + (frame.kernelOverlay ? 1 : 0), !frame.edges.empty(),
             frame.twin != nullptr}};
}

void paintFigure(QPainter& painter, const FigureLayout& layout, const Frame& frame, const QString& title)
{
    painter.save();
    layout.surface.fill(painter, frame.stems.empty() ? coveredByCells(layout, frame) : QRect());
    drawHeading(painter, layout.surface, layout.trimmedPlot().topLeft(), title, toQt(describeFrame(frame)),
                frame.overview ? std::optional(layout.overviewRoom().left()) : std::nullopt);
    paintPlot(painter, layout, frame);
    paintAxes(painter, layout, frame);
    if (frame.twin) {
        paintPlot(painter, layout.ofTwin(), *frame.twin);
        paintAxes(painter, layout.ofTwin(), *frame.twin, false);
        painter.setFont(figureFont(12, QFont::DemiBold));
        painter.setPen(layout.surface.ink());
        drawLabel(painter, layout.plot.topLeft() - QPointF(0, 3), Qt::AlignLeft | Qt::AlignBottom, QStringLiteral("A"));
        drawLabel(painter, layout.ofTwin().plot.topLeft() - QPointF(0, 3), Qt::AlignLeft | Qt::AlignBottom,
                  QStringLiteral("B"));
    }
    paintEdgeProfiles(painter, layout, frame);
    paintColorBar(painter, layout.surface, layout.plot.adjusted(0, 0, layout.profileDepth + layout.twinOffset, 0),
                  frame);
    paintOverview(painter, layout, frame);
    painter.restore();
}

} // namespace tenscope::ui
