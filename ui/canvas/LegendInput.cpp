#include "ui/canvas/LegendInput.h"

#include "ui/figure/QtText.h"

#include <QMouseEvent>

namespace tenscope::ui {

LegendInput::LegendInput(Workspace& workspace, QWidget* canvas, std::function<ScenePtr()> scene)
    : QObject(canvas), m_workspace(workspace), m_canvas(canvas), m_scene(std::move(scene))
{
    canvas->installEventFilter(this);
}

std::optional<LegendInput::Target> LegendInput::targetAt(QPointF position) const
{
    const ScenePtr scene = m_workspace.current() != nullptr ? m_scene() : nullptr;
    if (!scene) {
        return std::nullopt;
    }
    Target target{scene, {}, scene->markNamedAt(position), position};
    for (const ColorBar& bar : scene->colorBars()) {
        if (bar.place().adjusted(0, -4, 0, 4).contains(position)) {
            target.bar = bar;
        }
    }
    return target.bar || target.mark ? std::optional(target) : std::nullopt;
}

bool LegendInput::hover(QPointF position)
{
    const auto target = targetAt(position);
    if (!target) {
        if (const auto own = std::exchange(m_cursor, std::nullopt)) {
            m_canvas->setCursor(*own);
            emit m_workspace.cursor().pointedAt({});
        }
        return false;
    }
    m_cursor = m_cursor.value_or(m_canvas->cursor());
    m_canvas->setCursor(target->isEnd() ? Qt::SizeVerCursor : Qt::PointingHandCursor);
    emit m_workspace.cursor().pointedAt(
        target->mark ? tr("Click to go to the next %1").arg(toQt(nounFor(*target->mark)))
                     : tr("Drag an end of the bar to set the range. Click for the other color options."));
    return true;
}

void LegendInput::drag(const Target& from, QPointF to)
{
    if (m_dragged == nullptr && from.isEnd() && std::abs(to.y() - from.position.y()) > 2) {
        m_dragged = m_workspace.current();
        m_dragged->beginGesture();
    }
    if (m_dragged == nullptr || !from.bar) {
        return;
    }
    View view = m_dragged->view();
    view.colors = lockedTo(view.colors, from.bar->frame());
    if (const ValueRange range = from.bar->dragged(from.position, to);
        range.low < range.high && std::isfinite(range.high - range.low)) {
        view.colors.range = range;
        m_dragged->setView(view);
        emit m_workspace.cursor().pointedAt(
            tr("The colors run from %1 to %2").arg(toQt(formatExact(range.low)), toQt(formatExact(range.high))));
    }
}

void LegendInput::letGo()
{
    m_pressed.reset();
    if (m_dragged != nullptr) {
        std::exchange(m_dragged, nullptr)->endGesture();
    }
}

void LegendInput::click(const Target& pressed)
{
    if (pressed.mark && m_workspace.current() != nullptr) {
        m_workspace.marks().goTo(Direction::Forward, pressed.mark);
    } else if (pressed.bar) {
        emit colorsRequested(pressed.bar->place().toRect());
    }
}

bool LegendInput::eventFilter(QObject* /*watched*/, QEvent* event)
{
    const QEvent::Type type = event->type();

    if (type == QEvent::Leave) {
        return hover({-1, -1});
    }
    if (type < QEvent::MouseButtonPress || type > QEvent::MouseMove) {
        return false;
    }
    const auto* mouse = static_cast<QMouseEvent*>(event);
    if (type == QEvent::MouseMove) {
        if (mouse->buttons() == Qt::NoButton) {
            letGo();
        } else if (m_pressed && m_workspace.current() != nullptr) {
            drag(*m_pressed, mouse->position());
        }
        return m_pressed || (mouse->buttons() == Qt::NoButton && hover(mouse->position()));
    }
    if (mouse->button() != Qt::LeftButton) {
        return m_pressed.has_value();
    }
    const std::optional<Target> before = m_pressed;
    const bool wasDrag = m_dragged != nullptr;

    letGo();
    if (type == QEvent::MouseButtonRelease) {
        if (before && !wasDrag) {
            click(*before);
        }
        return before.has_value();
    }
    m_pressed = targetAt(mouse->position());
    if (m_pressed) {
        emit pressed(mouse->position());
    }
    return m_pressed.has_value();
}

} // namespace tenscope::ui
