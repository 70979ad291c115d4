#include "ui/panels/analysis/SummaryPanel.h"

#include "core/recipe/Description.h"
#include "ui/figure/QtText.h"
#include "ui/widgets/Widgets.h"

#include <QFormLayout>

namespace tenscope::ui {

SummaryPanel::SummaryPanel(Workspace& workspace, QWidget* parent)
    : QWidget(parent), m_workspace(workspace), m_form(new QFormLayout(this))
{
    m_form->setContentsMargins(12, 12, 12, 8);
    m_form->setHorizontalSpacing(12);
    m_form->setVerticalSpacing(7);
    connect(&workspace.shown(), &DocumentSignals::tensorChanged, this, &SummaryPanel::refresh);
}

void SummaryPanel::showEvent(QShowEvent* /*event*/)
{
    refresh();
}

void SummaryPanel::refresh()
{
    if (!isVisible() || m_workspace.current() == nullptr) {
        return;
    }
    while (m_form->rowCount() > 0) {
        m_form->removeRow(0);
    }
    const LoadedTensor& loaded = m_workspace.current()->loaded().own();
    for (const Fact& fact : describe(loaded)) {
        m_form->addRow(plainLabel(toQt(fact.name), fact.notable ? "notable" : "faint"),
                       wrappedLabel(toQt(fact.text), fact.notable ? "notable" : nullptr));
    }
    for (const Note& note : loaded.report.notes) {
        m_form->addRow(plainLabel(tr("note"), "faint"), wrappedLabel(toQt(note.text)));
    }
}

} // namespace tenscope::ui
