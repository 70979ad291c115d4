#pragma once

#include "ui/workspace/SliceStepper.h"
#include "ui/workspace/Workspace.h"

#include <QWidget>

class QSplitter;
class QToolButton;

namespace tenscope::ui {

class ControlStrip;
class Inspector;
class Stage;
class TensorTabs;

/// What the window shows while tensors are open: a row of tabs, the picture beside the inspector, and the modes and
/// steps below them.
class Workbench : public QWidget {
    Q_OBJECT

public:
    Workbench(Workspace& workspace, SliceStepper& stepper);

    TensorTabs& tabs() { return *m_tabs; }
    Stage& stage() { return *m_stage; }
    ControlStrip& strip() { return *m_strip; }

    /// Unfolds the inspector, for a caller that is about to open one of its tabs.
    Inspector& shownInspector();
    void toggleInspector();

    /// The inspector's width, and whether it is folded away.
    void saveLayout() const;

signals:
    void openRequested();

private:
    QLayout* makeTopRow();
    void restoreLayout();

    TensorTabs* m_tabs;
    Stage* m_stage;
    Inspector* m_inspector;
    ControlStrip* m_strip;
    QSplitter* m_splitter;
    QToolButton* m_fold;
};

} // namespace tenscope::ui
