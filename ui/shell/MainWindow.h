#pragma once

#include "ui/workspace/SliceStepper.h"

#include <QMainWindow>

namespace tenscope::ui {

/// Puts the pages, the bars and the actions around a workspace, which must outlive it.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    explicit MainWindow(Workspace& workspace);

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    void closeEvent(QCloseEvent* event) override;

private:
    Workspace& m_workspace;
    SliceStepper m_stepper;
};

} // namespace tenscope::ui
