#pragma once

#include <QObject>

#include <functional>

class QKeyEvent;
class QLineEdit;
class QMainWindow;

namespace tenscope::ui {

/// Keeps the window's shortcuts working while one of its text fields has the focus. A field keeps the keys that edit
/// its text. Escape hands the focus back to the picture, and so does Return in a field that was clicked.
class FieldKeys : public QObject {
    Q_OBJECT

public:
    FieldKeys(QMainWindow& window, std::function<void()> focusPicture);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    bool belongsToWindow(const QKeyEvent& key, const QLineEdit& field) const;

    QMainWindow& m_window;
    std::function<void()> m_focusPicture;
    bool m_cameByTab = false;
};

} // namespace tenscope::ui
