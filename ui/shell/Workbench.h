#pragma once

#include "ui/workspace/SliceStepper.h"

#include <QSplitter>

class QTabWidget;

namespace tenscope::ui {

class Stage;

/// What the window shows while tensors are open: their list and colors, the pictures, and the panels.
class Workbench : public QSplitter {
    Q_OBJECT

public:
    Workbench(Workspace& workspace, SliceStepper& stepper, QWidget* parent = nullptr);

    Stage& stage() { return *m_stage; }

private:
    QTabWidget* makePanels();

    Workspace& m_workspace;
    Stage* m_stage;
};

} // namespace tenscope::ui
