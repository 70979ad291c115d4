#pragma once

#include "ui/canvas/Navigation.h"
#include "ui/figure/scenes/SingleScene.h"
#include "ui/workspace/Workspace.h"

#include <QWidget>

namespace tenscope::ui {

class GroupCard;

/// The current document's figure, with panning, zooming and a readout of what is under the pointer.
class Canvas : public QWidget {
    Q_OBJECT

public:
    explicit Canvas(Workspace& workspace, QWidget* parent = nullptr);

    /// The layout of the viewport that was last asked for, which the frame may not have caught up with. Empty without a
    /// frame.
    std::optional<FigureLayout> figureLayout() const;

    /// Around the center.
    void zoom(double factor);

    /// Outlines a cell and reads it out, until the pointer moves.
    void pointAt(const std::vector<Index>& coordinate);
    /// The cells that another widget has asked the canvas to outline.
    const Selection& litCells() const { return m_lit; }

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;

private:
    enum class Drag : std::uint8_t { None, Pan, Box };

    const SingleScene* scene() const;
    const Frame* frame() const;
    bool frameHasCurrentAxes() const;
    void navigate(const std::function<std::optional<Viewport>(const Navigation&)>& gesture);
    void updateReadout();
    /// Where two plots stand side by side, maps a position in the second to the same place in the first.
    QPointF folded(QPointF position) const;
    void paintLit(QPainter& painter, const FigureLayout& layout) const;

    Workspace& m_workspace;
    GroupCard* m_card;
    Drag m_drag = Drag::None;
    QPointF m_dragStart;
    std::optional<QPointF> m_pointer;
    std::vector<Index> m_pointedCell;
    QRectF m_outline;
    /// The cells that the readout tells of.
    Selection m_readCells;
    Selection m_lit;
    bool m_onTwin = false;
    QTimer m_patience;
    bool m_hasReadout = false;
};

} // namespace tenscope::ui
