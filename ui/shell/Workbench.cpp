#include "ui/shell/Workbench.h"

#include "ui/panels/ColorPanel.h"
#include "ui/panels/GeneratorPanel.h"
#include "ui/panels/StepsPanel.h"
#include "ui/panels/SummaryPanel.h"
#include "ui/panels/TensorList.h"
#include "ui/panels/TracePanel.h"
#include "ui/panels/Widgets.h"
#include "ui/shell/Stage.h"

#include <QTabWidget>

namespace tenscope::ui {
namespace {

bool isTunable(const Workspace& workspace)
{
    return workspace.current() != nullptr && workspace.current()->recipe().input.file() == nullptr;
}

} // namespace

Workbench::Workbench(Workspace& workspace, SliceStepper& stepper, QWidget* parent)
    : QSplitter(parent), m_workspace(workspace), m_stage(new Stage(workspace, stepper))
{
    QLabel* heading = plainLabel(tr("Tensors"), "heading");
    heading->setContentsMargins(12, 10, 12, 6);
    auto* list = new TensorList(workspace);
    QWidget* tensors = stacked(heading, list, list, false);
    addWidget(stacked(tensors, new ColorPanel(workspace), tensors));
    addWidget(m_stage);
    addWidget(makePanels());

    const int letter = fontMetrics().height();
    widget(2)->setMinimumWidth(16 * letter);
    setHandleWidth(1);
    setCollapsible(1, false);
    setStretchFactor(1, 1);
    setSizes({13 * letter, 40 * letter, 18 * letter});
}

QTabWidget* Workbench::makePanels()
{
    auto* tabs = new QTabWidget;
    tabs->setObjectName(QStringLiteral("panels"));
    tabs->setFocusPolicy(Qt::TabFocus);
    const int generatorTab = tabs->addTab(scrolling(new GeneratorPanel(m_workspace)), tr("Generator"));
    const int traceTab = tabs->addTab(scrolling(new TracePanel(m_workspace)), tr("Why"));
    const int stepsTab = tabs->addTab(new StepsPanel(m_workspace), tr("Steps"));
    const int summaryTab = tabs->addTab(scrolling(new SummaryPanel(m_workspace)), tr("Summary"));
    connect(&m_workspace, &Workspace::currentChanged, tabs, [=, this] {
        const GeneratorSource* made =
            isTunable(m_workspace) ? m_workspace.current()->recipe().input.generator() : nullptr;
        const bool traced = made != nullptr && findGenerator(made->name).trace != nullptr;
        // Flipping between two generated tensors keeps the panel that is open.
        const bool keep =
            (tabs->currentIndex() == stepsTab && isTunable(m_workspace) == tabs->isTabVisible(generatorTab)) ||
            (isTunable(m_workspace) && tabs->isTabVisible(generatorTab) &&
             (traced || tabs->currentIndex() != traceTab));
        const int chosen = keep ? tabs->currentIndex() : (isTunable(m_workspace) ? generatorTab : summaryTab);
        tabs->setTabVisible(generatorTab, isTunable(m_workspace));
        tabs->setTabVisible(traceTab, traced);
        tabs->setCurrentIndex(chosen);
    });
    connect(&m_workspace, &Workspace::cellsPicked, tabs, [=] {
        if (tabs->isTabVisible(traceTab)) {
            tabs->setCurrentIndex(traceTab);
        }
    });
    return tabs;
}

} // namespace tenscope::ui
