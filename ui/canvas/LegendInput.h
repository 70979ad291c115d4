#pragma once

#include "ui/workspace/Workspace.h"

#include <QPointer>
#include <QWidget>

namespace tenscope::ui {

/// Lets the mouse work on a canvas's color bar and legend. A drag of an end of the bar sets the range, a click on a
/// swatch goes to the next such mark, and any other click asks for the color options.
class LegendInput : public QObject {
    Q_OBJECT

public:
    /// `scene` gives what the canvas shows, or null.
    LegendInput(Workspace& workspace, QWidget* canvas, std::function<ScenePtr()> scene);

signals:
    /// Sent before a press on the legend takes effect.
    void pressed(QPointF position);
    /// The bar's place on the canvas.
    void colorsRequested(const QRect& bar);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Target {
        ScenePtr scene;
        std::optional<ColorBar> bar;
        std::optional<RareKind> mark;
        QPointF position;

        bool isEnd() const { return bar && !mark && bar->isOnEnd(position); }
    };

    std::optional<Target> targetAt(QPointF position) const;
    bool hover(QPointF position);
    void drag(const Target& from, QPointF to);
    /// Ends a press. A popup or a dialog can take the release, so the next press or free move does so too.
    void letGo();
    void click(const Target& pressed);

    Workspace& m_workspace;
    QWidget* m_canvas;
    std::function<ScenePtr()> m_scene;
    std::optional<Target> m_pressed;
    /// Set once a press has become a drag.
    QPointer<Document> m_dragged;
    /// The canvas's own cursor, while the pointer is on the legend.
    std::optional<QCursor> m_cursor;
};

} // namespace tenscope::ui
