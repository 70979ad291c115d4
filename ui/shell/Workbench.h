#pragma once

#include "ui/workspace/SliceStepper.h"

#include <QSplitter>

namespace tenscope::ui {

class Canvas;

/// What the window shows while tensors are open: their list, the picture above its modes, and the panels.
class Workbench : public QSplitter {
    Q_OBJECT

public:
    Workbench(Workspace& workspace, SliceStepper& stepper, QWidget* parent = nullptr);

    Canvas& canvas() { return *m_canvas; }

private:
    Canvas* m_canvas;
};

} // namespace tenscope::ui
