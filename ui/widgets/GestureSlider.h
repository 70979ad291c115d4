#pragma once

#include "ui/workspace/Workspace.h"

#include <QPointer>
#include <QSlider>

namespace tenscope::ui {

/// A slider that edits the current document. One drag is one step to undo.
class GestureSlider : public QSlider {
    Q_OBJECT

public:
    GestureSlider(Workspace& workspace, const QString& name, std::function<void(int)> apply);

    /// Moves the handle without editing, unless the user holds it.
    void showPosition(int position, int last);

    bool isHeld() const { return m_dragged != nullptr; }

signals:
    void letGo();

protected:
    /// Not if another tensor has come to the front during a drag.
    bool mayApply() const;
    /// Begin and end a gesture.
    void hold();
    void release();
    // A press beside the handle moves it before sliderPressed() is sent, so the gesture follows the mouse itself.
    void mousePressEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    Workspace& m_workspace;
    QPointer<Document> m_dragged;
};

} // namespace tenscope::ui
