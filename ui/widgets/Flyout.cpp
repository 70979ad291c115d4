#include "ui/widgets/Flyout.h"

#include <QApplication>
#include <QKeyEvent>
#include <QLayout>

namespace tenscope::ui {

Flyout::Flyout()
{
    setAttribute(Qt::WA_DeleteOnClose);
    setAttribute(Qt::WA_NoMousePropagation);
    setProperty("role", QStringLiteral("flyout"));
}

void Flyout::showBeside(QWidget* near, const QRect& anchor, Qt::Edge side)
{
    QWidget* window = near->window();
    for (Flyout* other : window->findChildren<Flyout*>()) {
        other->close();
    }
    m_anchor = {near->mapTo(window, anchor.topLeft()), anchor.size()};
    m_side = side;
    m_focusBefore = window->focusWidget();
    setParent(window);
    show();
    place();
    setFocus();
    qApp->installEventFilter(this);
}

void Flyout::place()
{
    constexpr int kGap = 6;
    const QRect room = parentWidget()->rect().marginsRemoved({kGap, kGap, kGap, kGap});
    const int width = std::min(std::max(sizeHint().width(), minimumWidth()), room.width());
    const int height = std::min(hasHeightForWidth() ? heightForWidth(width) : sizeHint().height(), room.height());
    const bool fitsRight = m_anchor.right() + width <= room.right();
    const int x =
        m_side == Qt::RightEdge ? (fitsRight ? m_anchor.right() : m_anchor.left() - width - kGap) : m_anchor.left();
    const int y = m_side == Qt::TopEdge ? m_anchor.top() - height - kGap
                                        : (m_side == Qt::BottomEdge ? m_anchor.bottom() + kGap : m_anchor.top());
    setGeometry(std::clamp(x, room.left(), room.right() + 1 - width),
                std::clamp(y, room.top(), room.bottom() + 1 - height), width, height);
}

bool Flyout::event(QEvent* event)
{
    if (event->type() == QEvent::KeyPress && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape) {
        return close();
    }
    if (event->type() == QEvent::Close && m_focusBefore != nullptr && m_focusBefore->isVisible()) {
        m_focusBefore->setFocus();
    }
    const bool handled = QFrame::event(event);
    if (event->type() == QEvent::LayoutRequest && isVisible()) {
        place();
    }
    return handled;
}

bool Flyout::eventFilter(QObject* watched, QEvent* event)
{
    if (watched == parent() && event->type() == QEvent::Resize) {
        close();
    } else if (event->type() == QEvent::MouseButtonPress && watched->isWidgetType() && isVisible()) {
        // The list of a combo box and a file dialog are windows of their own, but descend from this panel.
        while (watched != nullptr && watched != this) {
            watched = watched->parent();
        }
        if (watched == nullptr) {
            close();
        }
    }
    return false;
}

} // namespace tenscope::ui
