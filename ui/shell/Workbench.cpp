#include "ui/shell/Workbench.h"

#include "ui/panels/ColorPanel.h"
#include "ui/panels/StepsPanel.h"
#include "ui/panels/TensorList.h"
#include "ui/panels/analysis/CsrPanel.h"
#include "ui/panels/analysis/FindingsPanel.h"
#include "ui/panels/analysis/StatisticsPanel.h"
#include "ui/panels/analysis/StoragePanel.h"
#include "ui/panels/analysis/SummaryPanel.h"
#include "ui/panels/lab/GeneratorPanel.h"
#include "ui/panels/lab/TracePanel.h"
#include "ui/shell/Stage.h"
#include "ui/widgets/Widgets.h"

#include <QLabel>
#include <QTabBar>
#include <QTabWidget>

namespace tenscope::ui {
namespace {

constexpr int kAnalysisTab = static_cast<int>(Workbench::Panel::Summary);

} // namespace

Workbench::Workbench(Workspace& workspace, SliceStepper& stepper, QWidget* parent)
    : QSplitter(parent), m_workspace(workspace), m_stage(new Stage(workspace, stepper)), m_tabs(new QTabWidget),
      m_analysis(new QTabWidget)
{
    QLabel* heading = plainLabel(tr("Tensors"), "heading");
    heading->setContentsMargins(12, 10, 12, 6);
    auto* list = new TensorList(workspace);
    QWidget* tensors = stacked(heading, list, list, false);
    makePanels();
    addWidget(stacked(tensors, new ColorPanel(workspace), tensors));
    addWidget(m_stage);
    addWidget(m_tabs);

    const int letter = fontMetrics().height();
    m_tabs->setMinimumWidth(18 * letter);
    setHandleWidth(1);
    setChildrenCollapsible(false);
    setStretchFactor(1, 1);
    setSizes({13 * letter, 40 * letter, 19 * letter});

    connect(&workspace, &Workspace::currentChanged, this, &Workbench::followDocument);
    connect(&workspace.shown(), &DocumentSignals::inputChanged, this, &Workbench::followDocument);
    connect(&workspace.shown(), &DocumentSignals::stepsAdded, this,
            [this] { m_tabs->setCurrentIndex(static_cast<int>(Panel::Steps)); });
    connect(&workspace.cursor(), &CellCursor::cellsPicked, this, [this] {
        if (m_tabs->isTabVisible(static_cast<int>(Panel::Trace)) && m_tabs->currentIndex() != kAnalysisTab) {
            m_tabs->setCurrentIndex(static_cast<int>(Panel::Trace));
        }
    });
}

QString Workbench::titleOf(Panel panel)
{
    return QStringList{tr("Generator"), tr("Trace"), tr("Steps"),   tr("Summary"),
                       tr("Findings"),  tr("Stats"), tr("Storage"), tr("CSR")}[static_cast<int>(panel)];
}

QString Workbench::helpOn(Panel panel)
{
    return QStringList{tr("The shape, the seed and the parameters"),
                       tr("How the generator came to each cell"),
                       tr("Select, reshape, reduce, filter and reorder"),
                       tr("Counts and values"),
                       tr("Check for duplicates, empty slices and other likely mistakes"),
                       tr("Statistics of slices, fibers and values"),
                       tr("The bytes that each sparse format would take"),
                       tr("The current slice's arrays")}[static_cast<int>(panel)];
}

bool Workbench::applies(Panel panel, const Document& document)
{
    const Input& input = document.recipe().input;
    if (panel == Panel::Trace) {
        return input.source->hasTrace();
    }
    return panel != Panel::Generator || input.source.isTunable();
}

void Workbench::makePanels()
{
    const std::array<QWidget*, kPanelCount> panels{scrolling(new GeneratorPanel(m_workspace)),
                                                   scrolling(new TracePanel(m_workspace)),
                                                   new StepsPanel(m_workspace),
                                                   scrolling(new SummaryPanel(m_workspace)),
                                                   new FindingsPanel(m_workspace),
                                                   new StatisticsPanel(m_workspace),
                                                   new StoragePanel(m_workspace),
                                                   new CsrPanel(m_workspace)};
    for (int place = 0; place < kPanelCount; ++place) {
        QTabWidget* tabs = place < kAnalysisTab ? m_tabs : m_analysis;
        const auto panel = static_cast<Panel>(place);
        tabs->setTabToolTip(tabs->addTab(panels[place], titleOf(panel)), helpOn(panel));
    }
    m_tabs->addTab(m_analysis, tr("Analysis"));
    for (const auto& [tabs, name] : {std::pair{m_tabs, "panels"}, {m_analysis, "analysis"}}) {
        tabs->setObjectName(name);
        tabs->setFocusPolicy(Qt::TabFocus);
        tabs->tabBar()->setFocusPolicy(Qt::TabFocus);
        tabs->tabBar()->setObjectName(name);
        tabs->tabBar()->setAccessibleName(name);
        tabs->setUsesScrollButtons(false);
    }
}

void Workbench::open(Panel panel)
{
    setPanelsShown(true);
    m_analysis->setCurrentIndex(static_cast<int>(panel) - kAnalysisTab);
    m_tabs->setCurrentIndex(std::min(static_cast<int>(panel), kAnalysisTab));
}

void Workbench::setPanelsShown(bool shown)
{
    widget(0)->setVisible(shown);
    m_tabs->setVisible(shown);
}

void Workbench::followDocument()
{
    const auto offers = [&](int tab) {
        return m_workspace.current() != nullptr && applies(static_cast<Panel>(tab), *m_workspace.current());
    };
    constexpr int kGeneratorTab = static_cast<int>(Panel::Generator);
    // Flipping between two files, or two generated tensors, keeps the panel that is open.
    const bool keep = offers(kGeneratorTab) == m_tabs->isTabVisible(kGeneratorTab) && offers(m_tabs->currentIndex());
    const int chosen = keep ? m_tabs->currentIndex() : (offers(kGeneratorTab) ? kGeneratorTab : kAnalysisTab);
    for (const int tab : {kGeneratorTab, static_cast<int>(Panel::Trace)}) {
        m_tabs->setTabVisible(tab, offers(tab));
    }
    m_tabs->setCurrentIndex(chosen);
}

} // namespace tenscope::ui
