#include "ui/shell/FieldKeys.h"

#include "ui/widgets/Flyout.h"
#include "ui/widgets/ValueEdit.h"

#include <QApplication>
#include <QKeyEvent>
#include <QMainWindow>
#include <QMenuBar>

namespace tenscope::ui {

FieldKeys::FieldKeys(QMainWindow& window, std::function<void()> focusPicture)
    : QObject(&window), m_window(window), m_focusPicture(std::move(focusPicture))
{
    connect(qApp, &QApplication::focusChanged, this, [this](QWidget*, QWidget* now) {
        if (now != nullptr && now->window() == &m_window) {
            now->installEventFilter(this);
        }
    });
}

bool FieldKeys::belongsToWindow(const QKeyEvent& key, const QLineEdit& field) const
{
    const bool editsText = (key.matches(QKeySequence::Copy) && field.hasSelectedText()) ||
                           ((key.matches(QKeySequence::Undo) || key.matches(QKeySequence::Redo)) && field.isModified());
    const bool hasCommandKey = key.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier) ||
                               (key.key() >= Qt::Key_F1 && key.key() <= Qt::Key_F35);
    return hasCommandKey && !editsText &&
           std::ranges::any_of(m_window.menuBar()->findChildren<QAction*>(), [&](const QAction* action) {
               return action->shortcuts().contains(key.keyCombination());
           });
}

bool FieldKeys::eventFilter(QObject* watched, QEvent* event)
{
    // A widget keeps the focus under an open menu, whose keys must not be taken for shortcuts.
    if (event->type() == QEvent::ShortcutOverride &&
        qobject_cast<QMenu*>(QApplication::activePopupWidget()) != nullptr) {
        event->accept();
        return true;
    }
    const auto* field = qobject_cast<QLineEdit*>(watched);
    auto* value = qobject_cast<ValueEdit*>(watched);
    if (field == nullptr) {
        return false;
    }
    if (event->type() == QEvent::FocusIn) {
        const Qt::FocusReason reason = static_cast<QFocusEvent*>(event)->reason();
        m_cameByTab = reason == Qt::TabFocusReason || reason == Qt::BacktabFocusReason;
    } else if (event->type() == QEvent::ShortcutOverride && belongsToWindow(*static_cast<QKeyEvent*>(event), *field)) {
        // What was typed counts before the command runs. The field never sees the event, and so cannot claim the key.
        if (value != nullptr) {
            value->commit();
        }
        event->ignore();
        return true;
    } else if (event->type() == QEvent::KeyPress && value != nullptr &&
               qobject_cast<Flyout*>(value->parent()) == nullptr) {
        const int key = static_cast<QKeyEvent*>(event)->key();
        const bool isReturn = key == Qt::Key_Return || key == Qt::Key_Enter;
        if (key == Qt::Key_Escape || (isReturn && !m_cameByTab)) {
            QMetaObject::invokeMethod(
                value,
                [this, value] {
                    if (value->hasFocus() && !value->isRefused()) {
                        m_focusPicture();
                    }
                },
                Qt::QueuedConnection);
        }
    }
    return false;
}

} // namespace tenscope::ui
