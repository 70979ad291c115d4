#pragma once

#include "ui/workspace/SliceStepper.h"
#include "ui/workspace/Workspace.h"

#include <QSplitter>

class QTabWidget;

namespace tenscope::ui {

class Stage;

/// What the window shows while tensors are open: their list and colors, the pictures, and the panels.
class Workbench : public QSplitter {
    Q_OBJECT

public:
    /// The panels from Summary on share the tab Analysis.
    enum class Panel : std::uint8_t { Generator, Trace, Steps, Summary, Findings, Statistics, Storage, Csr };
    static constexpr int kPanelCount = static_cast<int>(Panel::Csr) + 1;

    Workbench(Workspace& workspace, SliceStepper& stepper, QWidget* parent = nullptr);

    Stage& stage() { return *m_stage; }

    static QString titleOf(Panel panel);
    static QString helpOn(Panel panel);
    static bool applies(Panel panel, const Document& document);
    void open(Panel panel);

    bool arePanelsShown() const { return !widget(0)->isHidden(); }
    void setPanelsShown(bool shown);

private:
    void makePanels();
    void followDocument();

    Workspace& m_workspace;
    Stage* m_stage;
    QTabWidget* m_tabs;
    QTabWidget* m_analysis;
};

} // namespace tenscope::ui
