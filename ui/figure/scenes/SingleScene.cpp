#include "ui/figure/scenes/SingleScene.h"

#include "core/render/Readout.h"
#include "core/render/bins/EntrySupply.h"
#include "core/render/color/KernelMarks.h"
#include "ui/figure/QtText.h"
#include "ui/figure/parts/Axes.h"
#include "ui/figure/parts/Cells.h"
#include "ui/figure/parts/GroupOutlines.h"
#include "ui/figure/parts/KernelOverlays.h"
#include "ui/figure/parts/Labels.h"
#include "ui/figure/parts/Margins.h"
#include "ui/figure/parts/Rings.h"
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
        known->palette[shade::kPaper] == backgroundColor(request.surface.background)) {
        return known;
    }
    FrameRequest small = request.frames(size);
    small.viewport = whole;
    small.colors = {};
    try {
        Frame frame = renderFrame(small, context);
        // So few bins are nearly always filled, but the picture that they stand for seldom is.
        if (frame.grid.quantity().show != Show::Value && !frame.compared) {
            frame.palette = makePalette("auto", request.surface.background, {.isAmount = true});
        }
        return std::make_shared<const Frame>(std::move(frame));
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

void paintPlot(QPainter& painter, const FigureLayout& layout, const Frame& frame, bool namesBins)
{
    if (frame.stems.empty()) {
        paintCenters(painter, layout, frame.marks);
        paintCells(painter, layout, frame);
        paintOverlays(painter, layout, frame.marks);
    } else {
        paintStems(painter, layout, frame);
    }
    paintGroupOutlines(painter, layout.surface, layout.plot, frame.grid.plane(), layout.viewport);
    paintKernelOverlay(painter, layout, frame);
    paintAxes(painter, layout, frame, namesBins);
}

void paintTwin(QPainter& painter, const FigureLayout& layout, const Frame& twin, bool namesBins)
{
    FigureLayout second = layout.ofTwin();
    second.trim.rows = {.hasTicks = false, .hasName = false};
    paintPlot(painter, second, twin, namesBins);
    painter.setFont(layout.surface.font(12, QFont::DemiBold));
    painter.setPen(layout.surface.ink());
    drawLabel(painter, layout.plot.topLeft() - QPointF(0, 3), Qt::AlignLeft | Qt::AlignBottom, QStringLiteral("A"));
    drawLabel(painter, second.plot.topLeft() - QPointF(0, 3), Qt::AlignLeft | Qt::AlignBottom, QStringLiteral("B"));
}

/// The room that a frame's color bar should get, given what it has. On screen, that stays the same while the user
/// zooms.
qreal colorBarWidthFor(const SceneRequest& request, const PlotTrim& trim, const Frame& frame)
{
    const FigureLayout layout(request.surface, request.plane, frame.viewport, trim);
    const qreal needed = ColorBar(request.surface, layout.besideColorBar(), frame).width();
    if (frame.isEmpty() || (needed == 0 && request.view.viewport && !request.surface.isPrint)) {
        return trim.colorBarWidth;
    }
    return needed == 0 || request.surface.isPrint ? needed : std::max(needed, ColorBar::kUsualWidth);
}

} // namespace

ScenePtr makeSingleScene(const SceneRequest& request, const Context& context)
{
    const auto frameWithin = [&](const PlotTrim& trim) {
        const FrameRequest wanted = SingleScene::framesFor(request, trim);
        return trim.twin ? sideBySide(wanted, context) : request.render(wanted, context);
    };
    const auto* earlier = dynamic_cast<const SingleScene*>(request.earlier.get());
    PlotTrim trim = SingleScene::trimFor(
        request, false, earlier != nullptr ? earlier->layout().trim.colorBarWidth : ColorBar::kUsualWidth);
    Frame frame = frameWithin(trim);
    // Only the frame tells how wide its color bar is. If that changes the plot, it is drawn once more.
    const PixelSize drawn = SingleScene::framesFor(request, trim).size;
    if (const qreal width = colorBarWidthFor(request, trim, frame); width != trim.colorBarWidth) {
        trim = SingleScene::trimFor(request, false, width);
    }
    if (SingleScene::framesFor(request, trim).size != drawn) {
        frame = frameWithin(trim);
    }
    return std::make_shared<const SingleScene>(request, trim, std::move(frame), context);
}

PlotTrim SingleScene::trimFor(const SceneRequest& request, bool inGrid, qreal colorBarWidth)
{
    const Surface& surface = request.surface;
    const LoadedTensor& loaded = request.loaded;
    const View& view = request.view;
    const Weight weight = view.arrangement.weight;
    PlotTrim trim;
    trim.headingHeight =
        surface.heading && surface.size.width() >= 560 ? PlotTrim::kShortHeading : surface.headingHeight();
    trim.colorBarWidth = surface.colorBar ? colorBarWidth : 0;
    trim.inGrid = inGrid;
    trim.padding = surface.isPrint || inGrid ? 0 : 6;
    trim.legendRows = int{loaded.trace && !view.overlays.empty()} +
                      int{view.kernelOverlay.kind != KernelOverlay::Kind::None && !loaded.report.streamed};
    trim.twin = loaded.compared && loaded.compared->options.show == CompareOptions::Show::SideBySide;
    trim.profiles =
        request.plane.shape.order() > 1 && !trim.twin &&
        (weight == Weight::Auto ? FigureLayout::isRoomy(surface) && !inGrid && (surface.heading || !surface.isPrint)
                                : weight != Weight::Off);
    trim.fitAxes(surface, request.plane, request.plane.visible(view.viewport),
                 inGrid && !FigureLayout::isRoomy(surface) ? 10 : 12);
    return trim;
}

FrameRequest SingleScene::framesFor(const SceneRequest& request, const PlotTrim& trim)
{
    const FigureLayout layout(request.surface, request.plane, request.plane.visible(request.view.viewport), trim);
    FrameRequest wanted = request.frames(layout.plotPixels);
    wanted.viewport = layout.viewport;
    if (request.plane.isVectorAcross() && wanted.colors.show == Show::Auto) {
        wanted.colors.show = Show::Value; // A stem's color then agrees with its height.
    }
    return wanted;
}

SingleScene::SingleScene(const SceneRequest& request, const PlotTrim& trim, Frame frame, const Context& context)
    : Scene(request.surface), m_layout(request.surface, request.plane, frame.viewport, trim), m_frame(std::move(frame))
{
    const Frame* earlier = request.earlier ? &request.earlier->key() : nullptr;
    const LoadedTensor& loaded = request.loaded;
    const Plane& plane = request.plane;
    const auto supply = request.frames({}).supply;
    if (loaded.trace && !request.view.overlays.empty()) {
        m_frame.marks = loaded.trace->marks(request.view.overlays, plane.cellsIn(m_frame.viewport), plane.rowMode,
                                            plane.columnMode, context);
    }
    m_frame.kernelOverlay = surveyFor(request, earlier, context);
    if (m_frame.kernelOverlay) {
        m_frame.kernelMarks = markKernelOverlay(*m_frame.kernelOverlay, m_frame.grid, context);
    }
    if (trim.profiles) {
        const auto edges =
            edgeProfiles(*loaded.tensor, m_frame.grid, summedPart(request.view, loaded), context, supply.get());
        m_frame.edges.assign(edges.begin(), edges.end());
    }
    if (plane.isVectorAcross() && !trim.twin && !m_frame.scale.showsKinds) {
        m_frame.stems = stemsOf(*loaded.tensor, m_frame.grid, context, supply.get());
    } else if (!trim.twin) {
        m_rareSpots = rareSpotsOf(m_frame, context);
    }
    if (m_layout.overviewRoom().width() >= 30 && trim.colorBarWidth > 0 && surface().heading &&
        FigureLayout::isRoomy(surface())) {
        m_frame.overview = overviewFor(request, m_layout, earlier, context);
    }
}

FigureLayout SingleScene::layoutAt(const Surface& target, const Viewport& viewport) const
{
    return {target, m_frame.grid.plane(), viewport, m_layout.trim};
}

void SingleScene::paint(QPainter& painter, const FigureLayout& layout, const QString& title) const
{
    const Surface& target = layout.surface;
    painter.save();
    target.fill(painter, m_frame.stems.empty() ? coveredByCells(layout, m_frame) : QRect());
    const qreal rightEnd = m_frame.overview ? layout.overviewRoom().left() : target.size.width();
    if (layout.trim.headingHeight == PlotTrim::kShortHeading) {
        drawShortHeading(painter, target, layout.trimmedPlot().topLeft(), title, toQt(describeFrame(m_frame)),
                         rightEnd);
    } else {
        drawHeading(painter, target, layout.trimmedPlot().topLeft(), title, toQt(describeFrame(m_frame)), rightEnd);
    }
    paintPlot(painter, layout, m_frame, target.namesBins);
    if (m_frame.twin) {
        paintTwin(painter, layout, *m_frame.twin, target.namesBins);
    }
    paintEdgeProfiles(painter, layout, m_frame);
    ColorBar(target, layout.besideColorBar(), m_frame).paint(painter);
    paintOverview(painter, layout, m_frame);
    paintRings(painter, target, layout.toSurface(m_frame.viewport.rows, m_frame.viewport.columns), layout.plot, m_frame,
               m_rareSpots);
    painter.restore();
}

std::optional<RareKind> SingleScene::markNamedAt(QPointF position) const
{
    const bool isOnOverlayLegend = std::abs(position.y() - m_layout.legendRow(m_layout.trim.legendRows - 1)) < 9 &&
                                   std::abs(position.x() - m_layout.plot.center().x()) < 100;
    return isOnOverlayLegend && m_frame.kernelOverlay && m_frame.kernelOverlay->broken > 0
               ? RareKind::BrokenGroup
               : Scene::markNamedAt(position);
}

std::vector<Scene::Text> SingleScene::texts() const
{
    std::vector<Text> all = Scene::texts();
    if (surface().heading) {
        all.front().place.moveTop(m_layout.trimmedPlot().top() - m_layout.trim.headingHeight + 2);
    }
    const Plane& plane = m_frame.grid.plane();
    for (const auto& [mode, ofRows] : {std::pair{plane.rowMode, true}, {plane.columnMode, false}}) {
        if (mode < plane.shape.order() && (ofRows ? m_layout.trim.rows : m_layout.trim.columns).hasName) {
            all.push_back({Text::Kind::ModeName, placeOfAxisName(m_layout, ofRows), mode});
        }
    }
    return all;
}

std::vector<Note> SingleScene::notes() const
{
    std::vector<Note> all = notesOnAxes(m_layout, m_frame);
    std::ranges::copy(Scene::notes(), std::back_inserter(all));
    return all;
}

Scene::Spot SingleScene::spotAt(QPointF position) const
{
    if (!m_layout.plot.contains(position)) {
        return {describeEdgeAt(m_layout, m_frame, position)};
    }
    const QPointF pixel = (position - m_layout.plot.topLeft()) * surface().pixelRatio;
    return {toQt(describeBin(m_frame, binAtPixel(m_frame, static_cast<int>(pixel.x()), static_cast<int>(pixel.y())))),
            m_layout.plot};
}

} // namespace tenscope::ui
