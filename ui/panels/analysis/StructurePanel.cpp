#include "ui/panels/analysis/StructurePanel.h"

#include "core/ops/StepText.h"
#include "core/render/view/ViewEdits.h"
#include "ui/figure/QtText.h"
#include "ui/widgets/Widgets.h"

#include <QGridLayout>
#include <QPushButton>

#include <algorithm>

namespace tenscope::ui {
namespace {

QLayout* gridOfStructure(const Structure& structure)
{
    auto* grid = new QGridLayout;
    grid->setVerticalSpacing(2);
    for (int row = 0; const StructureFigure& figure : structureFigures()) {
        if (const auto number = figure.of(structure)) {
            QLabel* name = plainLabel(toQt(figure.title), "faint");
            QLabel* value = plainLabel(toQt(formatCount(*number)));
            name->setToolTip(toQt(figure.help));
            value->setTextInteractionFlags(Qt::TextSelectableByMouse);
            grid->addWidget(name, row, 0);
            grid->addWidget(value, row++, 1, Qt::AlignRight);
        }
    }
    return grid;
}

} // namespace

StructurePanel::StructurePanel(Workspace& workspace)
    : OverviewSection(workspace, tr("Finding the structure"), tr("Find the Structure"),
                      tr("Look for symmetry, bands, components, blocks and periods"))
{
}

LazyPanel::Answering StructurePanel::answer(const LoadedTensor& loaded)
{
    return [this, tensor = loaded.tensor](const Context& context) -> Showing {
        const Structure structure = structureOf(*tensor, context);
        return [this, structure, highlights = highlightsOf(*tensor, structure, context)] {
            showContent([&](QVBoxLayout* column) {
                column->addWidget(plainLabel(highlights.empty() ? tr("Structure") : tr("What stands out"), "heading"));
                std::ranges::for_each(highlights,
                                      [&](const Highlight& highlight) { column->addLayout(rowFor(highlight)); });
                column->addLayout(gridOfStructure(structure));
            });
        };
    };
}

QLayout* StructurePanel::rowFor(const Highlight& highlight)
{
    QPushButton* link = linkButton(
        toQt(highlight.action), highlight.step.empty() ? tr("Changes only the view")
                                                       : tr("Adds the step: %1").arg(toQt(shownStep(highlight.step))));
    link->setObjectName(link->text());
    link->setStyleSheet(QStringLiteral("min-height: 0; border: none"));
    connect(link, &QPushButton::clicked, this,
            [this, highlight] { workspace().messages().attempt([&] { follow(highlight); }); });
    auto* row = new QHBoxLayout;
    row->addWidget(wrappedLabel(toQt(highlight.sentence)), 1);
    row->addWidget(link, 0, Qt::AlignTop);
    if (const auto& applied = workspace().current()->loadedInput().steps;
        !applied.empty() && applied.back() == highlight.step) {
        link->hide();
    }
    return row;
}

void StructurePanel::follow(const Highlight& highlight)
{
    Document& document = *workspace().current();
    if (!highlight.cells.empty()) {
        workspace().cursor().show(highlight.cells);
        return;
    }
    highlight.step.empty() ? document.setView(transposed(document.view())) : document.addStep(highlight.step);
    emit workspace().cursor().wentTo({});
}

} // namespace tenscope::ui
