#include "ui/shell/Workbench.h"

#include "ui/panels/ControlStrip.h"
#include "ui/panels/TensorTabs.h"
#include "ui/shell/Inspector.h"
#include "ui/shell/Stage.h"
#include "ui/widgets/Widgets.h"
#include "ui/workspace/settings/Settings.h"

#include <QHBoxLayout>
#include <QSplitter>

namespace tenscope::ui {
namespace {

constexpr auto kInspectorWidthKey = "window/inspectorWidth";
constexpr auto kInspectorShownKey = "window/inspectorShown";

/// Release 0.1 stored the state of a splitter of three panes, of which the last has become the inspector.
std::optional<int> widthOfOldInspector()
{
    QSplitter old;
    for (int pane = 0; pane < 3; ++pane) {
        old.addWidget(new QWidget);
    }
    old.setStretchFactor(1, 1);
    old.resize(4000, 100);
    return old.restoreState(savedSetting(QStringLiteral("window/panes")).toByteArray())
               ? std::optional(old.sizes().last())
               : std::nullopt;
}

} // namespace

Workbench::Workbench(Workspace& workspace, SliceStepper& stepper)
    : m_tabs(new TensorTabs(workspace)), m_stage(new Stage(workspace)), m_inspector(new Inspector(workspace)),
      m_strip(new ControlStrip(workspace, stepper)), m_splitter(new QSplitter),
      m_fold(glyphButton(Glyph::Sidebar, tr("Show or hide the inspector (F9)")))
{
    m_splitter->addWidget(m_stage);
    m_splitter->addWidget(m_inspector);
    m_splitter->setHandleWidth(1);
    m_splitter->setChildrenCollapsible(false);
    m_splitter->setStretchFactor(0, 1);
    m_fold->setCheckable(true);
    m_fold->setProperty("role", QStringLiteral("plain"));

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(0);
    column->addLayout(makeTopRow());
    column->addWidget(ruleLine());
    column->addWidget(m_splitter, 1);
    column->addWidget(ruleLine());
    column->addWidget(m_strip);
    restoreLayout();
    connect(m_fold, &QToolButton::toggled, m_inspector, &QWidget::setVisible);
}

QLayout* Workbench::makeTopRow()
{
    QToolButton* open = glyphButton(Glyph::Plus, tr("Open another tensor (Ctrl+O)"));
    connect(open, &QToolButton::clicked, this, &Workbench::openRequested);
    auto* row = new QHBoxLayout;
    row->setContentsMargins(6, 0, 6, 0);
    row->setSpacing(2);
    row->addWidget(m_tabs);
    row->addWidget(open);
    row->addSpacing(12);
    row->addStretch(1);
    row->addWidget(m_stage->header());
    row->addWidget(m_fold);
    return row;
}

Inspector& Workbench::shownInspector()
{
    m_fold->setChecked(true);
    return *m_inspector;
}

void Workbench::toggleInspector()
{
    m_fold->toggle();
}

void Workbench::saveLayout() const
{
    if (m_inspector->isVisible()) {
        saveSetting(kInspectorWidthKey, m_inspector->width());
    }
    saveSetting(kInspectorShownKey, m_fold->isChecked());
}

void Workbench::restoreLayout()
{
    const QVariant width = savedSetting(kInspectorWidthKey);
    m_splitter->setSizes(
        {1, width.isValid() ? width.toInt() : widthOfOldInspector().value_or(19 * fontMetrics().height())});
    m_fold->setChecked(savedSetting(kInspectorShownKey, true).toBool());
    m_inspector->setVisible(m_fold->isChecked());
}

} // namespace tenscope::ui
