#include "ui/widgets/ValueEdit.h"

#include <QKeyEvent>
#include <QStyle>

#include <utility>

namespace tenscope::ui {

ValueEdit::ValueEdit(Workspace& workspace, const QString& name, std::function<void(const std::string&)> apply)
{
    setObjectName(name);
    setAccessibleName(name);
    connect(&workspace, &Workspace::currentChanged, this, &ValueEdit::revert);
    connect(this, &QLineEdit::editingFinished, this, [this, &workspace, apply = std::move(apply)] {
        if (!isModified() || workspace.current() == nullptr) {
            return;
        }
        setModified(false);
        if (workspace.messages().attempt([&] { apply(text().toStdString()); })) {
            revert();
        } else {
            setRefused(true);
        }
    });
}

void ValueEdit::showValue(const QString& value)
{
    if (std::exchange(m_value, value) != value) {
        revert();
    }
}

void ValueEdit::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Escape && text() != m_value) {
        revert();
    } else {
        QLineEdit::keyPressEvent(event);
    }
}

void ValueEdit::revert()
{
    setText(m_value);
    if (!hasFocus()) {
        setCursorPosition(0); // Of a long text, the start tells the most.
    }
    setRefused(false);
}

void ValueEdit::setRefused(bool refused)
{
    if (isRefused() != refused) {
        setProperty("refused", refused);
        style()->polish(this);
    }
}

} // namespace tenscope::ui
