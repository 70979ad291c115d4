#pragma once

#include "ui/canvas/Navigation.h"
#include "ui/workspace/Workspace.h"

#include <QWidget>

namespace tenscope::ui {

/// Shows the grid of tensors. A click makes a panel's tensor the current one, and a double click shows it alone.
class GridCanvas : public QWidget {
    Q_OBJECT

public:
    explicit GridCanvas(Workspace& workspace);

    /// Makes the tensor whose panel lies there the current one.
    void pick(QPointF position);

    /// The current tensor's panel, around its center.
    void zoom(double factor);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;

private:
    /// `gesture` gets the panel's navigation, and where the panel's own surface starts.
    void navigate(QPointF position, const std::function<std::optional<Viewport>(const Navigation&, QPointF)>& gesture);
    std::optional<std::size_t> currentPanel() const;

    Workspace& m_workspace;
    TensorGrid& m_grid;
    std::optional<QPointF> m_dragStart;
    QPointF m_pointer;
    bool m_drawsBox = false;
};

} // namespace tenscope::ui
