#include "ui/canvas/Canvas.h"

#include "core/render/Readout.h"
#include "ui/canvas/GroupCard.h"
#include "ui/figure/QtText.h"
#include "ui/figure/parts/Margins.h"
#include "ui/figure/scenes/SingleScene.h"
#include "ui/widgets/Widgets.h"

#include <QMouseEvent>
#include <QNativeGestureEvent>
#include <QPainter>

#include <numeric>
#include <utility>

namespace tenscope::ui {

Canvas::Canvas(Workspace& workspace, QWidget* parent)
    : QWidget(parent), m_workspace(workspace), m_card(new GroupCard(workspace, this))
{
    setAccessibleName(tr("Picture"));
    setAttribute(Qt::WA_OpaquePaintEvent);
    setCursor(Qt::CrossCursor);
    setFocusPolicy(Qt::StrongFocus);
    setMinimumSize(360, 240);
    setMouseTracking(true);
    connect(&workspace, &Workspace::currentChanged, this, [this] {
        m_pointedCell.clear();
        m_lit.clear();
    });
    connect(&workspace.shown(), &DocumentSignals::tensorChanged, this, [this] { m_lit.clear(); });
    connect(&workspace.cursor(), &CellCursor::lit, this, [this](const Selection& cells) {
        m_lit = cells;
        update();
    });
    // If the frame is quick, moving the old one first would only hold it up.
    m_patience.setSingleShot(true);
    m_patience.setInterval(20);
    connect(&m_patience, &QTimer::timeout, this, qOverload<>(&QWidget::update));
    connect(&workspace.shown(), &DocumentSignals::recipeChanged, this, [this] {
        if (!m_patience.isActive()) {
            m_patience.start();
        }
    });
    connect(&workspace.shown(), &DocumentSignals::partialChanged, this, qOverload<>(&QWidget::update));
    connect(&workspace.shown(), &DocumentSignals::frameChanged, this, [this] {
        m_patience.stop();
        updateReadout();
        update();
    });
}

const SingleScene* Canvas::scene() const
{
    const Document* document = m_workspace.current();
    return document != nullptr ? dynamic_cast<const SingleScene*>(document->scene().get()) : nullptr;
}

const Frame* Canvas::frame() const
{
    return scene() != nullptr ? &scene()->key() : nullptr;
}

bool Canvas::frameHasCurrentAxes() const
{
    const View view = m_workspace.current()->view();
    return frame()->grid.plane().rowMode == view.rowMode && frame()->grid.plane().columnMode == view.columnMode;
}

std::optional<FigureLayout> Canvas::figureLayout() const
{
    if (frame() == nullptr) {
        return std::nullopt;
    }
    const auto wanted = m_workspace.current()->view().viewport;
    return scene()->layoutAt(surfaceOf(*this),
                             frameHasCurrentAxes() ? frame()->grid.plane().visible(wanted) : frame()->viewport);
}

void Canvas::navigate(const std::function<std::optional<Viewport>(const Navigation&)>& gesture)
{
    if (const auto layout = figureLayout(); layout && frameHasCurrentAxes()) {
        m_outline = {};
        m_workspace.current()->setViewport(gesture(Navigation(*layout, frame()->grid.plane())));
        updateReadout();
    }
}

void Canvas::zoom(double factor)
{
    if (const auto layout = figureLayout()) {
        navigate([&](const Navigation& from) { return from.zoomed(layout->plot.center(), factor, factor); });
    }
}

void Canvas::pointAt(const std::vector<Index>& coordinate)
{
    m_lit.clear();
    m_pointedCell = coordinate;
    m_pointedCell.resize(coordinate.size() == 1 ? 2 : coordinate.size());
    updateReadout();
}

QPointF Canvas::folded(QPointF position) const
{
    const auto layout = figureLayout();
    const bool onTwin = layout && layout->twinOffset > 0 &&
                        (m_drag != Drag::None ? m_onTwin : position.x() >= layout->ofTwin().plot.left());
    return onTwin ? position - QPointF(layout->twinOffset, 0) : position;
}

void Canvas::paintLit(QPainter& painter, const FigureLayout& layout) const
{
    const Plane& plane = frame()->grid.plane();
    if (m_lit.size() != plane.shape.order()) {
        return;
    }
    const auto intervalOf = [&](std::size_t mode) {
        return Interval::of(mode < m_lit.size() ? m_lit[mode] : IndexRange{0, 1});
    };
    const QRectF cells = layout.toSurface(intervalOf(plane.rowMode), intervalOf(plane.columnMode));
    if (cells.adjusted(-1, -1, 1, 1).intersects(layout.plot) && !cells.contains(layout.plot.adjusted(1, 1, -1, -1))) {
        const QRectF around = cells.adjusted(-3, -3, 3, 3) & layout.plot.adjusted(-3, -3, 3, 3);
        painter.setPen(QPen(layout.surface.paper(), 4));
        painter.drawRect(around);
        painter.setPen(QPen(layout.surface.accent(), 2));
        painter.drawRect(around);
    }
}

void Canvas::updateReadout()
{
    const auto layout = figureLayout();
    std::optional<BinPlace> bin;
    if (layout && std::max(frame()->grid.plane().rowMode, frame()->grid.plane().columnMode) < m_pointedCell.size()) {
        const BinGrid& grid = frame()->grid;
        const Index row = m_pointedCell[grid.plane().rowMode];
        const Index column = m_pointedCell[grid.plane().columnMode];
        if (grid.rows().covered().contains(row) && grid.columns().covered().contains(column)) {
            bin = {grid.rows().binOf(row), grid.columns().binOf(column)};
        }
    } else if (layout && m_pointer && layout->plot.contains(*m_pointer)) {
        const QRectF shown = layout->toSurface(frame()->viewport.rows, frame()->viewport.columns);
        const QPointF offset = *m_pointer - shown.topLeft();
        if (shown.contains(*m_pointer)) {
            bin = binAtPixel(*frame(), static_cast<int>((offset.x() / shown.width() * frame()->shades.cols) + 1e-6),
                             static_cast<int>((offset.y() / shown.height() * frame()->shades.rows) + 1e-6));
        }
    }
    QRectF outline;
    if (layout && bin) {
        outline = layout->plot & layout->toSurface(Interval::of(frame()->grid.rows().indicesOf(bin->row)),
                                                   Interval::of(frame()->grid.columns().indicesOf(bin->column)));
    }
    // Around a smaller bin, an outline would hide what it points at.
    outline = std::min(outline.width(), outline.height()) >= 6 ? outline : QRectF();
    if (std::exchange(m_outline, outline) != outline && !m_patience.isActive()) {
        update();
    }
    if (const Selection cells = bin ? frame()->grid.cellsOf(bin->row, bin->column) : Selection();
        std::exchange(m_readCells, cells) != cells) {
        emit m_workspace.cursor().hovered(cells);
    }
    const QString readout = bin ? toQt(describeBin(m_onTwin && frame()->twin ? *frame()->twin : *frame(), *bin))
                                : (layout && m_pointer ? describeEdgeAt(*layout, *frame(), *m_pointer) : QString());
    // With nothing to say, it leaves alone what another widget says.
    if (std::exchange(m_hasReadout, !readout.isEmpty()) || m_hasReadout) {
        emit m_workspace.cursor().pointedAt(readout);
    }
}

bool Canvas::event(QEvent* event)
{
    if (event->type() == QEvent::Leave || event->type() == QEvent::Hide) {
        m_pointer.reset();
        updateReadout();
    } else if (event->type() == QEvent::NativeGesture) {
        const auto* pinch = static_cast<QNativeGestureEvent*>(event);
        if (pinch->gestureType() == Qt::ZoomNativeGesture) {
            const double factor = std::exp(pinch->value());
            navigate([&](const Navigation& from) { return from.zoomed(folded(pinch->position()), factor, factor); });
        }
    } else if (mayChangeSurface(*this, *event)) {
        // Qt 6.4 has no event for a new pixel ratio, but paints again after one.
        m_workspace.setSurface(surfaceOf(*this));
    }
    return QWidget::event(event);
}

void Canvas::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    const auto layout = figureLayout();
    if (!layout) {
        painter.fillRect(rect(), surfaceOf(*this).paper());
        return;
    }
    if (const PartialPicture& partial = m_workspace.current()->partial(); partial.scene) {
        partial.paint(painter, surfaceOf(*this));
        return;
    }
    scene()->paint(painter, *layout, m_workspace.current()->frameTitle());
    paintLit(painter, *layout);
    for (const qreal offset : std::set{0.0, layout->twinOffset}) {
        painter.translate(offset, 0);
        if (m_drag == Drag::Box && m_pointer) {
            QColor tint = palette().color(QPalette::Highlight);
            painter.setPen(tint);
            tint.setAlpha(48);
            painter.setBrush(tint);
            painter.drawRect(QRectF(m_dragStart, *m_pointer).normalized() & layout->plot);
        } else if (!m_outline.isEmpty()) {
            painter.setPen(layout->surface.paper());
            painter.drawRect(m_outline.toRect().adjusted(0, 0, -1, -1));
            painter.setPen(layout->surface.ink());
            painter.drawRect(m_outline.toRect().adjusted(-1, -1, 0, 0));
        }
    }
}

void Canvas::wheelEvent(QWheelEvent* event)
{
    m_pointer = folded(event->position());
    m_pointedCell.clear();
    navigate([&](const Navigation& from) { return from.wheeled(folded(event->position()), *event); });
}

void Canvas::mousePressEvent(QMouseEvent* event)
{
    if (event->button() == Qt::LeftButton || event->button() == Qt::MiddleButton) {
        m_dragStart = folded(event->position());
        m_pointer = m_dragStart;
        m_onTwin = m_dragStart != event->position();
        m_drag = event->modifiers().testFlag(Qt::ShiftModifier) ? Drag::Box : Drag::Pan;
        m_card->dismiss();
        m_lit.clear();
    }
}

void Canvas::mouseMoveEvent(QMouseEvent* event)
{
    const QPointF position = folded(event->position());
    const QPointF previous = m_pointer.value_or(position);
    m_pointer = position;
    m_onTwin = position != event->position();
    m_pointedCell.clear();
    if (m_drag == Drag::Pan) {
        setCursor(Qt::ClosedHandCursor);
        navigate([&](const Navigation& from) { return from.panned(position - previous); });
    } else if (m_drag == Drag::Box) {
        update();
    }
    updateReadout();
}

void Canvas::mouseReleaseEvent(QMouseEvent* event)
{
    setCursor(Qt::CrossCursor);
    if (m_drag == Drag::Pan && event->button() == Qt::LeftButton &&
        (folded(event->position()) - m_dragStart).manhattanLength() < 3) {
        updateReadout();
        if (!m_readCells.empty() && frame()->tensor == m_workspace.current()->loaded().tensor) {
            emit m_workspace.cursor().cellsPicked(m_readCells);
            const Plane& plane = frame()->grid.plane();
            const auto middleOf = [this](std::size_t mode) {
                return static_cast<Index>(
                    mode < m_readCells.size() ? std::midpoint(m_readCells[mode].begin, m_readCells[mode].end) : 0);
            };
            m_card->showFor(plane, middleOf(plane.rowMode), middleOf(plane.columnMode), event->position().toPoint());
        }
    }
    const auto layout = figureLayout();
    if (std::exchange(m_drag, Drag::None) == Drag::Box && layout) {
        const QRectF box = QRectF(m_dragStart, folded(event->position())).normalized() & layout->plot;
        if (std::min(box.width(), box.height()) >= 3) {
            navigate([&](const Navigation& from) { return from.boxed(box); });
        }
        update();
    }
}

void Canvas::mouseDoubleClickEvent(QMouseEvent* event)
{
    navigate([&](const Navigation& from) { return from.zoomed(folded(event->position()), 4, 4); });
}

} // namespace tenscope::ui
