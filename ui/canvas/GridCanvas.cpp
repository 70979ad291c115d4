#include "ui/canvas/GridCanvas.h"

#include "ui/figure/scenes/SingleScene.h"
#include "ui/widgets/Widgets.h"

#include <QPainter>

namespace tenscope::ui {

GridCanvas::GridCanvas(Workspace& workspace) : m_workspace(workspace), m_grid(workspace.grid())
{
    setAccessibleName(tr("Tensors side by side"));
    setAttribute(Qt::WA_OpaquePaintEvent);
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    connect(&m_grid, &TensorGrid::sceneChanged, this, qOverload<>(&QWidget::update));
    connect(&workspace, &Workspace::currentChanged, this, qOverload<>(&QWidget::update));
}

std::optional<std::size_t> GridCanvas::currentPanel() const
{
    const auto& drawn = m_grid.drawnMembers();
    const auto found = std::ranges::find(drawn, m_workspace.current(), &QPointer<Document>::data);
    return m_grid.scene() && found != drawn.end() ? std::optional<std::size_t>(found - drawn.begin()) : std::nullopt;
}

void GridCanvas::pick(QPointF position)
{
    const auto place = m_grid.scene() ? m_grid.scene()->panelAt(position) : std::nullopt;
    if (place && m_grid.drawnMembers()[*place] != nullptr) {
        m_workspace.setCurrent(m_grid.drawnMembers()[*place]);
    }
}

void GridCanvas::navigate(QPointF position,
                          const std::function<std::optional<Viewport>(const Navigation&, QPointF)>& gesture)
{
    const auto scene = m_grid.scene();
    const auto place = scene ? scene->panelAt(position) : std::nullopt;
    if (!place) {
        return;
    }
    Document* document = m_grid.drawnMembers()[*place];
    if (const auto* panel = dynamic_cast<const SingleScene*>(&scene->panel(*place));
        panel != nullptr && document != nullptr) {
        const Plane& plane = panel->key().grid.plane();
        const FigureLayout layout = panel->layoutAt(panel->surface(), plane.visible(document->view().viewport));
        document->setViewport(gesture(Navigation(layout, plane), scene->placeOf(*place).topLeft()));
    }
}

void GridCanvas::zoom(double factor)
{
    if (const auto place = currentPanel()) {
        const QPointF center = m_grid.scene()->placeOf(*place).center();
        navigate(center,
                 [&](const Navigation& from, QPointF origin) { return from.zoomed(center - origin, factor, factor); });
    }
}

bool GridCanvas::event(QEvent* event)
{
    if (event->type() == QEvent::Leave || event->type() == QEvent::Hide) {
        emit m_workspace.cursor().pointedAt({});
    } else if (mayChangeSurface(*this, *event)) {
        // The current tensor's own picture keeps up too, since the modes' controls follow it.
        const Surface surface = surfaceOf(*this);
        m_grid.setSurface(surface);
        m_workspace.setSurface(surface);
    }
    return QWidget::event(event);
}

void GridCanvas::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.fillRect(rect(), m_workspace.surface().paper());
    if (!m_grid.scene()) {
        return;
    }
    m_grid.scene()->paint(painter, m_grid.title());
    QColor tint = palette().color(QPalette::Highlight);
    painter.setPen(tint);
    tint.setAlpha(40);
    if (const auto place = currentPanel()) {
        painter.fillRect(m_grid.scene()->captionPlace(*place), tint);
    }
    if (m_dragStart && m_drawsBox) {
        painter.setBrush(tint);
        painter.drawRect(QRectF(*m_dragStart, m_pointer).normalized());
    }
}

void GridCanvas::wheelEvent(QWheelEvent* event)
{
    navigate(event->position(),
             [&](const Navigation& from, QPointF origin) { return from.wheeled(event->position() - origin, *event); });
}

void GridCanvas::mousePressEvent(QMouseEvent* event)
{
    pick(event->position());
    m_dragStart = m_pointer = event->position();
    m_drawsBox = event->modifiers().testFlag(Qt::ShiftModifier);
}

void GridCanvas::mouseMoveEvent(QMouseEvent* event)
{
    const QPointF offset = event->position() - std::exchange(m_pointer, event->position());
    if (m_dragStart && m_drawsBox) {
        update();
    } else if (m_dragStart) {
        navigate(*m_dragStart, [&](const Navigation& from, QPointF) { return from.panned(offset); });
    }
    const QString readout = m_grid.scene() ? m_grid.scene()->spotAt(m_pointer).readout : QString();
    emit m_workspace.cursor().pointedAt(
        readout.isEmpty() ? tr("Click a panel to edit its tensor. Double-click to see it alone.") : readout);
}

void GridCanvas::mouseReleaseEvent(QMouseEvent* event)
{
    const auto start = std::exchange(m_dragStart, std::nullopt);
    const QRectF box = QRectF(start.value_or(event->position()), event->position()).normalized();
    if (start && m_drawsBox && std::min(box.width(), box.height()) >= 3) {
        navigate(*start, [&](const Navigation& from, QPointF origin) { return from.boxed(box.translated(-origin)); });
    }
    update();
}

void GridCanvas::mouseDoubleClickEvent(QMouseEvent* event)
{
    if (m_grid.scene() && m_grid.scene()->panelAt(event->position())) {
        m_grid.end();
    }
}

} // namespace tenscope::ui
