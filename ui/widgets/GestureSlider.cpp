#include "ui/widgets/GestureSlider.h"

#include <QMouseEvent>

#include <utility>

namespace tenscope::ui {

GestureSlider::GestureSlider(Workspace& workspace, const QString& name, std::function<void(int)> apply)
    : QSlider(Qt::Horizontal), m_workspace(workspace)
{
    setObjectName(name);
    setAccessibleName(name);
    connect(this, &QSlider::valueChanged, this, [this, apply = std::move(apply)](int position) {
        if (mayApply()) {
            apply(position);
        }
    });
}

bool GestureSlider::mayApply() const
{
    return m_workspace.current() != nullptr && (!isHeld() || m_dragged == m_workspace.current());
}

void GestureSlider::hold()
{
    if (!isHeld() && m_workspace.current() != nullptr) {
        m_dragged = m_workspace.current();
        m_dragged->beginGesture();
    }
}

void GestureSlider::release()
{
    if (isHeld()) {
        std::exchange(m_dragged, nullptr)->endGesture();
        emit letGo();
    }
}

void GestureSlider::mousePressEvent(QMouseEvent* event)
{
    hold();
    QSlider::mousePressEvent(event);
}

void GestureSlider::mouseReleaseEvent(QMouseEvent* event)
{
    QSlider::mouseReleaseEvent(event);
    if (event->buttons() == Qt::NoButton) {
        release();
    }
}

void GestureSlider::showPosition(int position, int last)
{
    if (!isHeld()) {
        const QSignalBlocker quiet(this);
        setRange(0, last);
        setPageStep(std::max(last / 10, 1));
        setValue(position);
    }
}

} // namespace tenscope::ui
