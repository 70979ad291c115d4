#pragma once

#include "ui/workspace/SliceStepper.h"
#include "ui/workspace/Workspace.h"

#include <QKeySequence>

class QAction;
class QMainWindow;
class QMenu;

namespace tenscope::ui {

class Stage;
class Workbench;

/// Every action of the window, each registered once with its menu, its help, its keys and the state in which it
/// applies.
class Actions : public QObject {
    Q_OBJECT

public:
    Actions(QMainWindow& window, Workspace& workspace, SliceStepper& stepper, Workbench& workbench);

private:
    using Condition = std::function<bool(const Document&)>;

    struct Item {
        QString text;
        QString help;
        QList<QKeySequence> keys = {};
        /// If there is one, the action needs a current document that meets it.
        Condition condition = {};
    };

    QAction* add(QMenu* menu, const Item& item, const std::function<void()>& run);
    Document& document() const { return *m_workspace.current(); }
    void addFileMenu();
    void addEditMenu();
    void addViewMenu();
    void addPanelMenu(QMenu* parent);
    void addThemeMenu(QMenu* parent);
    void addGoMenu();
    void addSliceActions(QMenu* menu);
    void addTensorActions(QMenu* menu);
    void addCompareMenu();
    void addGenerateMenu();
    void addHelpMenu();
    void refresh();

    QMainWindow& m_window;
    Workspace& m_workspace;
    SliceStepper& m_stepper;
    Workbench& m_workbench;
    Stage& m_stage;
    std::vector<std::pair<QAction*, Condition>> m_conditions;
};

} // namespace tenscope::ui
