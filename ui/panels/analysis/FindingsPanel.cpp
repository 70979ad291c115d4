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
    : LazyPanel(workspace, tr("Checking"), Follows::Tensor), m_area(scrollingIn(this))
{
}

LazyPanel::Answering FindingsPanel::prepare(const Question& question)
{
    return [this, loaded = question.loaded](const Context& context) -> Showing {
        return [this, findings = runChecks(*loaded.tensor, loaded.report, context),
                inferred = loaded.report.shapeInferred] { showFindings(findings, inferred); };
    };
}

void FindingsPanel::showMessage(const QString& text)
{
    replaceContent(m_area, [&](QVBoxLayout* column) { column->addWidget(wrappedLabel(text, "faint")); });
}

void FindingsPanel::showFindings(const std::vector<CheckFinding>& findings, bool shapeInferred)
{
    replaceContent(m_area, [&](QVBoxLayout* column) {
        if (findings.empty()) {
            column->addWidget(plainLabel(tr("No findings"), "heading"));
        }
        for (const CheckFinding& finding : findings) {
            QLabel* heading = plainLabel(toQt(finding.kind), "notable");
            heading->setToolTip(toQt(findRow(checks(), finding.kind, "kind").help));
            column->addWidget(heading);
            column->addWidget(wrappedLabel(toQt(finding.message)));
            column->addLayout(buttonsFor(finding));
            column->addSpacing(8);
        }
        if (shapeInferred) {
            column->addWidget(wrappedLabel(
                tr("The shape is inferred from the largest indices, which could hide an unused last index. "
                   "File ▸ Read As takes the true one."),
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
        connect(show, &QToolButton::clicked, this, [this, place = finding.place] {
            workspace().messages().attempt([&] { workspace().cursor().show(place); });
        });
        row->addWidget(show);
    }
    if (!finding.mend.empty()) {
        QToolButton* mend =
            textButton(tr("Add “%1”").arg(toQt(shownStep(finding.mend))), tr("Add the step that mends it"));
        mend->setObjectName(tr("Mend %1").arg(kind));
        connect(mend, &QToolButton::clicked, this,
                [this, step = finding.mend] { workspace().current()->addStep(step); });
        row->addWidget(mend);
    }
    row->addStretch();
    return row;
}

} // namespace tenscope::ui
