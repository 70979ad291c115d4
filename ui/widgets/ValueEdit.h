#pragma once

#include "ui/workspace/Workspace.h"

#include <QLineEdit>

namespace tenscope::ui {

/// A text field that shows a value from the workspace and applies what is typed into it. Text that is refused stays,
/// marked, for the user to correct; Escape brings the value back.
class ValueEdit : public QLineEdit {
    Q_OBJECT

public:
    /// `apply` throws an Error for text that it cannot take.
    ValueEdit(Workspace& workspace, const QString& name, std::function<void(const std::string&)> apply);

    /// Leaves alone what the user is in the middle of typing, as long as the value stays the same.
    void showValue(const QString& value);

    /// Applies what has been typed, if anything.
    void commit() { emit editingFinished(); }

    bool isRefused() const { return property("refused").toBool(); }

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void revert();
    void setRefused(bool refused);

    QString m_value;
};

} // namespace tenscope::ui
