#include "ui/shell/Workbench.h"

#include "ui/canvas/BiasView.h"
#include "ui/canvas/Canvas.h"
#include "ui/canvas/SweepView.h"
#include "ui/panels/ColorPanel.h"
#include "ui/panels/GeneratorPanel.h"
#include "ui/panels/ModePanel.h"
#include "ui/panels/SummaryPanel.h"
#include "ui/panels/SweepControls.h"
#include "ui/panels/TensorList.h"
#include "ui/panels/TracePanel.h"
#include "ui/panels/Widgets.h"
#include "ui/shell/Dialogs.h"

#include <QTabBar>
#include <QTabWidget>
#include <QVBoxLayout>

namespace tenscope::ui {
namespace {

/// Two widgets, one above the other. `stretched` gets the spare height.
QWidget* stacked(QWidget* upper, QWidget* lower, const QWidget* stretched, bool ruled = true)
{
    auto* both = new QWidget;
    auto* column = new QVBoxLayout(both);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(0);
    column->addWidget(upper, upper == stretched ? 1 : 0);
    if (ruled) {
        auto* rule = new QFrame;
        rule->setProperty("role", QStringLiteral("rule"));
        column->addWidget(rule);
    }
    column->addWidget(lower, lower == stretched ? 1 : 0);
    return both;
}

bool isTunable(const Workspace& workspace)
{
    return workspace.current() != nullptr && workspace.current()->recipe().input.file() == nullptr;
}

} // namespace

Workbench::Workbench(Workspace& workspace, SliceStepper& stepper, QWidget* parent)
    : QSplitter(parent), m_workspace(workspace), m_canvas(new Canvas(workspace)), m_pages(new QTabWidget)
{
    QLabel* heading = plainLabel(tr("Tensors"), "heading");
    heading->setContentsMargins(12, 10, 12, 6);
    auto* list = new TensorList(workspace);
    QWidget* tensors = stacked(heading, list, list, false);
    m_pages->setObjectName(QStringLiteral("pages"));
    m_pages->setFocusPolicy(Qt::TabFocus);
    m_pages->addTab(stacked(m_canvas, new ModePanel(workspace, stepper), m_canvas), tr("Picture"));
    m_pages->addTab(new BiasView(workspace), tr("Bias"));
    m_pages->addTab(makeSweepPage(), tr("Sweep"));
    addWidget(stacked(tensors, new ColorPanel(workspace), tensors));
    addWidget(m_pages);
    addWidget(makePanels());

    const int letter = fontMetrics().height();
    widget(2)->setMinimumWidth(16 * letter);
    setHandleWidth(1);
    setCollapsible(1, false);
    setStretchFactor(1, 1);
    setSizes({13 * letter, 40 * letter, 18 * letter});
    connect(&workspace, &Workspace::currentChanged, this, [this] {
        m_pages->tabBar()->setVisible(isTunable(m_workspace));
        if (!isTunable(m_workspace)) {
            m_pages->setCurrentIndex(0);
        }
    });
}

QImage Workbench::picture() const
{
    for (const StudyView* study : findChildren<StudyView*>()) {
        if (study->isVisible()) {
            return study->picture();
        }
    }
    return m_workspace.picture();
}

QWidget* Workbench::makeSweepPage()
{
    // The controls come first, so that they hear of another generator before the view tries its old keys on it.
    auto* controls = new SweepControls(m_workspace, SweepView::kSizeKey);
    auto* view = new SweepView(m_workspace);
    connect(controls, &SweepControls::axesChanged, view, &SweepView::setAxes);
    connect(controls, &SweepControls::tableRequested, this, [this, view] {
        if (view->sheet() != nullptr) {
            askToSaveTable(window(), m_workspace, sheetAsCsv(*view->sheet()));
        }
    });
    return stacked(view, controls, view);
}

QTabWidget* Workbench::makePanels()
{
    auto* tabs = new QTabWidget;
    tabs->setObjectName(QStringLiteral("panels"));
    tabs->setFocusPolicy(Qt::TabFocus);
    const int generatorTab = tabs->addTab(scrolling(new GeneratorPanel(m_workspace)), tr("Generator"));
    const int traceTab = tabs->addTab(scrolling(new TracePanel(m_workspace)), tr("Why"));
    const int summaryTab = tabs->addTab(scrolling(new SummaryPanel(m_workspace)), tr("Summary"));
    connect(&m_workspace, &Workspace::currentChanged, tabs, [=, this] {
        const GeneratorSource* made =
            isTunable(m_workspace) ? m_workspace.current()->recipe().input.generator() : nullptr;
        const bool traced = made != nullptr && findGenerator(made->name).trace != nullptr;
        // Flipping between two generated tensors keeps the panel that is open.
        const bool keep =
            isTunable(m_workspace) && tabs->isTabVisible(generatorTab) && (traced || tabs->currentIndex() != traceTab);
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
