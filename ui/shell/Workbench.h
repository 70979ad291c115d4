#pragma once

#include "ui/workspace/SliceStepper.h"

#include <QSplitter>

class QTabWidget;

namespace tenscope::ui {

class Canvas;

/// What the window shows while tensors are open: their list and colors, the pictures, and the panels.
class Workbench : public QSplitter {
    Q_OBJECT

public:
    Workbench(Workspace& workspace, SliceStepper& stepper, QWidget* parent = nullptr);

    Canvas& canvas() { return *m_canvas; }

    /// The figure that is on screen: the tensor's, the bias or the sweep.
    QImage picture() const;

private:
    QWidget* makeSweepPage();
    QTabWidget* makePanels();

    Workspace& m_workspace;
    Canvas* m_canvas;
    QTabWidget* m_pages;
};

} // namespace tenscope::ui
