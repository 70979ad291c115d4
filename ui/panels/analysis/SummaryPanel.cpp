#include "ui/panels/analysis/SummaryPanel.h"

#include "core/recipe/Description.h"
#include "ui/figure/QtText.h"
#include "ui/widgets/Widgets.h"
#include "ui/workspace/ReadAsWords.h"

#include <QGridLayout>

namespace tenscope::ui {

SummaryPanel::SummaryPanel(Workspace& workspace, QWidget* parent)
    : QWidget(parent), m_workspace(workspace), m_grid(new QGridLayout(this))
{
    m_grid->setContentsMargins(12, 12, 12, 8);
    m_grid->setHorizontalSpacing(12);
    m_grid->setVerticalSpacing(4);
    m_grid->setColumnStretch(1, 1);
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
    qDeleteAll(findChildren<QLabel*>());
    int row = 0;
    const auto addRow = [&](QLabel* name, QLabel* text) {
        m_grid->addWidget(name, row, 0, Qt::AlignTop);
        m_grid->addWidget(text, row++, 1);
    };
    const LoadedTensor& loaded = m_workspace.current()->loaded().own();
    std::vector<Fact> facts = describe(loaded);
    // A note below tells of them.
    std::erase_if(facts, [](const Fact& fact) { return fact.name == "duplicates"; });
    for (const Fact& fact : facts) {
        addRow(plainLabel(toQt(fact.name), fact.notable ? "notable" : "faint"),
               wrappedLabel(toQt(fact.text), fact.notable ? "notable" : nullptr));
    }
    for (const Note& note : loaded.report.notes) {
        addRow(plainLabel(tr("note"), "faint"), wrappedLabel(inReadAsWords(toQt(note.text))));
    }
}

} // namespace tenscope::ui
