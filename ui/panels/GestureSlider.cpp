#include "ui/panels/GestureSlider.h"

namespace tenscope::ui {

GestureSlider::GestureSlider(Workspace& workspace, const QString& name, std::function<void(int)> apply)
    : QSlider(Qt::Horizontal), m_workspace(workspace)
{
    setObjectName(name);
    setAccessibleName(name);
    connect(this, &QSlider::valueChanged, this, [&workspace, apply = std::move(apply)](int position) {
        if (workspace.current() != nullptr) {
            apply(position);
        }
    });
}

void GestureSlider::mousePressEvent(QMouseEvent* event)
{
    m_dragged = m_workspace.current();
    if (m_dragged != nullptr) {
        m_dragged->beginGesture();
    }
    QSlider::mousePressEvent(event);
}

void GestureSlider::mouseReleaseEvent(QMouseEvent* event)
{
    QSlider::mouseReleaseEvent(event);
    if (m_dragged != nullptr) {
        m_dragged->endGesture();
    }
}

void GestureSlider::showPosition(int position, int last)
{
    if (!isSliderDown()) {
        const QSignalBlocker quiet(this);
        setRange(0, last);
        setPageStep(std::max(last / 10, 1));
        setValue(position);
    }
}

} // namespace tenscope::ui
