#include "ui/canvas/SceneCanvas.h"

#include "ui/widgets/Widgets.h"

#include <QMouseEvent>
#include <QPainter>

namespace tenscope::ui {

SceneCanvas::SceneCanvas(Workspace& workspace, QWidget* parent) : QWidget(parent), m_workspace(workspace)
{
    setAccessibleName(tr("Picture"));
    setAttribute(Qt::WA_OpaquePaintEvent);
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    connect(&workspace.shown(), &DocumentSignals::frameChanged, this, [this] {
        if (m_pointer) {
            updateReadout();
        }
        update();
    });
}

ScenePtr SceneCanvas::liveScene() const
{
    const Document* document = m_workspace.current();
    const bool live =
        document != nullptr && document->scene() && document->frame()->tensor == document->loaded().tensor;
    return live ? document->scene() : nullptr;
}

void SceneCanvas::updateReadout()
{
    const ScenePtr scene = liveScene();
    const QString readout = scene && m_pointer ? scene->spotAt(*m_pointer).readout : QString();
    emit m_workspace.cursor().pointedAt(readout.isEmpty() && scene && m_pointer ? scene->hint() : readout);
}

void SceneCanvas::letGo()
{
    if (const auto press = std::exchange(m_press, std::nullopt); press && press->document != nullptr) {
        press->document->endGesture();
    }
}

bool SceneCanvas::event(QEvent* event)
{

    if (event->type() == QEvent::Leave || event->type() == QEvent::Hide) {
        m_pointer.reset();
        updateReadout();
    } else if (mayChangeSurface(*this, *event)) {
        m_workspace.setSurface(surfaceOf(*this));
    }
    return QWidget::event(event);
}

void SceneCanvas::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.fillRect(rect(), m_workspace.surface().paper());
    if (const Document* document = m_workspace.current(); document != nullptr && document->scene()) {
        document->scene()->paint(painter, document->frameTitle());
    }
}

void SceneCanvas::wheelEvent(QWheelEvent* event)
{
    m_wheelTurn -= event->angleDelta().y();
    if (const int pages = m_wheelTurn / QWheelEvent::DefaultDeltasPerStep; pages != 0) {
        m_wheelTurn = 0;
        m_workspace.current()->turnPages(pages);
    }
}

void SceneCanvas::mousePressEvent(QMouseEvent* event)
{
    if (event->button() != Qt::LeftButton) {
        return;
    }

    letGo();
    if (const ScenePtr scene = liveScene()) {
        m_press = {m_workspace.current(), scene, m_workspace.current()->view(), event->position()};
        m_press->document->beginGesture();
    }
}

void SceneCanvas::mouseMoveEvent(QMouseEvent* event)
{
    m_pointer = event->position();
    if (event->buttons() == Qt::NoButton) {
        letGo();
    }
    if (m_press && m_press->document != nullptr &&
        (m_press->moved || (event->position() - m_press->position).manhattanLength() > 3)) {
        m_press->moved = true;
        m_press->document->setView(m_press->scene->dragged(m_press->view, m_press->position, event->position()));
    }
    updateReadout();
}

void SceneCanvas::mouseReleaseEvent(QMouseEvent* event)
{
    const auto press = event->button() == Qt::LeftButton ? std::exchange(m_press, std::nullopt) : std::nullopt;
    if (press && press->document != nullptr) {
        if (!press->moved) {
            press->document->setView(press->scene->clicked(press->view, press->position));
        }
        press->document->endGesture();
    }
}

void SceneCanvas::mouseDoubleClickEvent(QMouseEvent* event)
{
    if (const ScenePtr scene = liveScene()) {
        m_workspace.current()->setView(scene->opened(m_workspace.current()->view(), event->position()));
    }
}

} // namespace tenscope::ui
