#pragma once

#include "ui/workspace/SliceStepper.h"

#include <QKeySequence>

class QAction;
class QMainWindow;
class QMenu;

namespace tenscope::ui {

class Stage;

/// Every action of the window, each registered once with its menu, its keys and the state in which it applies.
class Actions : public QObject {
    Q_OBJECT

public:
    Actions(QMainWindow& window, Workspace& workspace, SliceStepper& stepper, Stage& stage);

private:
    using Condition = std::function<bool(const Document&)>;

    /// With a condition, the action needs a current document that meets it.
    QAction* add(QMenu* menu, const QString& text, const QList<QKeySequence>& keys, const std::function<void()>& run,
                 const Condition& condition = {});
    void addFileMenu();
    void addEditMenu();
    void addViewMenu();
    void addGoMenu();
    void addThemeMenu(QMenu* parent);
    void addGenerateMenu();
    void addHelpMenu();
    void refresh();

    QMainWindow& m_window;
    Workspace& m_workspace;
    SliceStepper& m_stepper;
    Stage& m_stage;
    std::vector<std::pair<QAction*, Condition>> m_conditions;
};

} // namespace tenscope::ui
