#include "ui/shell/Workbench.h"

#include "ui/canvas/Canvas.h"
#include "ui/panels/ColorPanel.h"
#include "ui/panels/GeneratorPanel.h"
#include "ui/panels/ModePanel.h"
#include "ui/panels/SummaryPanel.h"
#include "ui/panels/TensorList.h"
#include "ui/panels/Widgets.h"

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

QTabWidget* makeTabs(Workspace& workspace)
{
    auto* tabs = new QTabWidget;
    tabs->setFocusPolicy(Qt::TabFocus);
    const int generatorTab = tabs->addTab(scrolling(new GeneratorPanel(workspace)), Workbench::tr("Generator"));
    const int summaryTab = tabs->addTab(scrolling(new SummaryPanel(workspace)), Workbench::tr("Summary"));
    QObject::connect(&workspace, &Workspace::currentChanged, tabs, [=, &workspace] {
        const bool generated =
            workspace.current() != nullptr && workspace.current()->recipe().input.generator() != nullptr;
        tabs->setTabVisible(generatorTab, generated);
        tabs->setCurrentIndex(generated ? generatorTab : summaryTab);
    });
    return tabs;
}

} // namespace

Workbench::Workbench(Workspace& workspace, SliceStepper& stepper, QWidget* parent)
    : QSplitter(parent), m_canvas(new Canvas(workspace))
{
    QLabel* heading = plainLabel(tr("Tensors"), "heading");
    heading->setContentsMargins(12, 10, 12, 6);
    auto* list = new TensorList(workspace);
    QTabWidget* tabs = makeTabs(workspace);
    addWidget(stacked(heading, list, list, false));
    addWidget(stacked(m_canvas, new ModePanel(workspace, stepper), m_canvas));
    addWidget(stacked(tabs, new ColorPanel(workspace), tabs));

    const int letter = fontMetrics().height();
    widget(2)->setMinimumWidth(15 * letter);
    setHandleWidth(1);
    setCollapsible(1, false);
    setStretchFactor(1, 1);
    setSizes({12 * letter, 40 * letter, 17 * letter});
}

} // namespace tenscope::ui
