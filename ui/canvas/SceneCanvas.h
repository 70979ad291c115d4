#pragma once

#include "ui/workspace/Workspace.h"

#include <QPointer>
#include <QWidget>

namespace tenscope::ui {

/// Shows the current document's pairs, montage or 3D view, and hands the mouse to it.
class SceneCanvas : public QWidget {
    Q_OBJECT

public:
    explicit SceneCanvas(Workspace& workspace, QWidget* parent = nullptr);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;

private:
    struct Press {
        QPointer<Document> document;
        ScenePtr scene;
        View view;
        QPointF position;
        bool moved = false;
    };

    /// The scene that is shown; null while it is not yet that of the document's tensor.
    ScenePtr liveScene() const;
    void updateReadout();
    /// Ends a press whose release a popup or a dialog has taken.
    void letGo();

    Workspace& m_workspace;
    std::optional<Press> m_press;
    std::optional<QPointF> m_pointer;
    int m_wheelTurn = 0;
};

} // namespace tenscope::ui
