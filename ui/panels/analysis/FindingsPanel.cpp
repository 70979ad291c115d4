#include "ui/panels/analysis/FindingsPanel.h"

#include "core/analysis/CheckTable.h"
#include "core/ops/StepText.h"
#include "ui/figure/QtText.h"
#include "ui/widgets/Widgets.h"

#include <QBoxLayout>
#include <QLabel>
#include <QScrollArea>
#include <QToolButton>

namespace tenscope::ui {

FindingsPanel::FindingsPanel(Workspace& workspace)
    : OverviewSection(workspace, tr("Checking"), tr("Check for Likely Mistakes"),
                      tr("Look for duplicates, empty slices and more"))
{
}

LazyPanel::Answering FindingsPanel::answer(const LoadedTensor& loaded)
{
    return [this, loaded](const Context& context) -> Showing {
        return [this, findings = runChecks(*loaded.tensor, loaded.report, context),
                inferred = loaded.report.shapeInferred] { showFindings(findings, inferred); };
    };
}

void FindingsPanel::showFindings(const std::vector<CheckFinding>& findings, bool shapeInferred)
{
    showContent([&](QVBoxLayout* column) {
        column->addWidget(plainLabel(findings.empty() ? tr("No likely mistakes") : tr("Findings"), "heading"));
        for (const CheckFinding& finding : findings) {
            QLabel* heading = plainLabel(toQt(finding.kind), "notable");
            heading->setToolTip(toQt(findRow(checks(), finding.kind, "kind").help));
            column->addWidget(heading);
            column->addWidget(wrappedLabel(toQt(finding.message)));
            column->addLayout(buttonsFor(finding));
            column->addSpacing(8);
        }
        if (shapeInferred) {
            column->addWidget(wrappedLabel(tr("The file states no shape, so it was taken from the largest indices. "
                                              "File ▸ Read As can set another."),
                                           "faint"));
        }
    });
}

QLayout* FindingsPanel::buttonsFor(const CheckFinding& finding)
{
    const QString kind = toQt(finding.kind);
    auto* row = new QHBoxLayout;
    if (!finding.place.empty()) {
        QToolButton* show = textButton(tr("Show"), tr("Go to the first of them"));
        show->setObjectName(tr("Show %1").arg(kind));
        connect(show, &QToolButton::clicked, this, [this, place = finding.place] { workspace().cursor().show(place); });
        row->addWidget(show);
    }
    if (!finding.mend.empty()) {
        QToolButton* mend =
            textButton(tr("Add “%1”").arg(toQt(shownStep(finding.mend))), tr("Add the step that removes this finding"));
        mend->setObjectName(tr("Mend %1").arg(kind));
        connect(mend, &QToolButton::clicked, this,
                [this, step = finding.mend] { workspace().current()->addStep(step); });
        row->addWidget(mend);
    }
    row->addStretch();
    return row;
}

} // namespace tenscope::ui
