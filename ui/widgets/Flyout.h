#pragma once

#include <QFrame>
#include <QPointer>

namespace tenscope::ui {

/// A small panel that floats over the window, beside the thing that it changes. Unlike a popup, it leaves the window
/// its shortcuts. Escape, or a click elsewhere, closes and deletes it.
class Flyout : public QFrame {
    Q_OBJECT

public:
    /// `anchor` is a rectangle within `near`, and `side` the side of it on which the panel lies, as far as there is
    /// room. Where there is none on the right, it lies on the left.
    void showBeside(QWidget* near, const QRect& anchor, Qt::Edge side);

protected:
    Flyout();

    bool event(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void place();

    QRect m_anchor;
    Qt::Edge m_side = Qt::TopEdge;
    QPointer<QWidget> m_focusBefore;
};

} // namespace tenscope::ui
