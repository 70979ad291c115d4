#pragma once

#include "ui/workspace/SliceStepper.h"

#include <QMainWindow>

namespace tenscope::ui {

class MessageBar;
class Workbench;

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
    QWidget* makePages();
    void connectMessages(MessageBar* messages);
    void connectQuestions();
    void restoreLayout();

    Workspace& m_workspace;
    SliceStepper m_stepper;
    Workbench* m_workbench;
    bool m_mayDiscard = false;
};

} // namespace tenscope::ui
