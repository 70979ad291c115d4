#include "ui/shell/Inspector.h"

#include "ui/panels/analysis/CsrPanel.h"
#include "ui/panels/analysis/FindingsPanel.h"
#include "ui/panels/analysis/StatisticsPanel.h"
#include "ui/panels/analysis/StoragePanel.h"
#include "ui/panels/analysis/StructurePanel.h"
#include "ui/panels/analysis/SummaryPanel.h"
#include "ui/panels/lab/GeneratorPanel.h"
#include "ui/panels/lab/TracePanel.h"
#include "ui/widgets/Widgets.h"

#include <QTabBar>

namespace tenscope::ui {

Inspector::Inspector(Workspace& workspace) : m_workspace(workspace), m_findings(new FindingsPanel(workspace))
{

    for (QWidget* page : std::initializer_list<QWidget*>{
             scrolling(new GeneratorPanel(workspace)), scrolling(new TracePanel(workspace)),
             scrolling(stacked(stacked(new SummaryPanel(workspace), new StructurePanel(workspace), nullptr), m_findings,
                               m_findings)),
             new StatisticsPanel(workspace), new StoragePanel(workspace), new CsrPanel(workspace)}) {
        const auto panel = static_cast<Panel>(count());
        setTabToolTip(addTab(page, titleOf(panel)), helpOn(panel));
    }
    setObjectName(QStringLiteral("inspector"));
    setFocusPolicy(Qt::TabFocus);
    setUsesScrollButtons(false);
    tabBar()->setFocusPolicy(Qt::TabFocus);
    tabBar()->setObjectName(objectName());
    tabBar()->setAccessibleName(tr("Inspector"));
    setMinimumWidth(17 * fontMetrics().height());

    connect(&workspace, &Workspace::currentChanged, this, &Inspector::followDocument);
    connect(&workspace.shown(), &DocumentSignals::inputChanged, this, &Inspector::followDocument);
    connect(&workspace.cursor(), &CellCursor::cellsPicked, this, [this] {
        if (isTabVisible(static_cast<int>(Panel::Trace)) && currentIndex() == static_cast<int>(Panel::Generator)) {
            open(Panel::Trace);
        }
    });
}

QString Inspector::titleOf(Panel panel)
{
    return QStringList{
        tr("Generator"), tr("Trace"), tr("Overview"), tr("Stats"), tr("Storage"), tr("CSR")}[static_cast<int>(panel)];
}

QString Inspector::helpOn(Panel panel)
{
    return QStringList{tr("The shape, the seed and the parameters"),
                       tr("How the generator came to each cell"),
                       tr("Counts and values, and what stands out"),
                       tr("Statistics of slices, fibers and values"),
                       tr("The bytes that each sparse format would take"),
                       tr("The current slice as compressed sparse rows")}[static_cast<int>(panel)];
}

bool Inspector::applies(Panel panel, const Document& document)
{
    const Source& source = document.recipe().input.source;
    return panel == Panel::Trace ? source->hasTrace() : (panel != Panel::Generator || source.isTunable());
}

void Inspector::openFindings()
{
    open(Panel::Overview);
    m_findings->answerWhateverTheSize();
}

void Inspector::followDocument()
{
    const auto offers = [&](Panel panel) {
        return m_workspace.current() != nullptr && applies(panel, *m_workspace.current());
    };
    // Flipping between two files, or two generated tensors, keeps the tab that is open.
    const auto shown = static_cast<Panel>(currentIndex());
    const bool keep = offers(Panel::Generator) == isTabVisible(static_cast<int>(Panel::Generator)) && offers(shown);
    for (const Panel panel : {Panel::Generator, Panel::Trace}) {
        setTabVisible(static_cast<int>(panel), offers(panel));
    }
    open(keep ? shown : (offers(Panel::Generator) ? Panel::Generator : Panel::Overview));
}

} // namespace tenscope::ui
