#include "ui/panels/CompareBar.h"

#include "ui/figure/QtText.h"
#include "ui/widgets/OptionControls.h"
#include "ui/widgets/Widgets.h"

#include <QGridLayout>
#include <QLabel>
#include <QToolButton>

namespace tenscope::ui {

CompareBar::CompareBar(Workspace& workspace)
    : m_workspace(workspace), m_verdict(wrappedLabel({})), m_controls(makeControls())
{
    setProperty("role", QStringLiteral("bar"));
    m_verdict->setObjectName(tr("Verdict"));
    QToolButton* close = glyphButton(Glyph::Close, tr("End the comparison"));
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(12, 6, 8, 6);
    grid->setVerticalSpacing(4);
    grid->setColumnStretch(0, 1);
    grid->addWidget(m_verdict, 0, 0);
    grid->addWidget(close, 0, 1, Qt::AlignTop);
    grid->addWidget(m_controls, 1, 0, 1, 2);
    hide();
    connect(close, &QToolButton::clicked, &workspace.comparer(), &Comparer::end);
    connect(&workspace.shown(), &DocumentSignals::recipeChanged, this, &CompareBar::refresh);
    connect(&workspace, &Workspace::documentsChanged, this, &CompareBar::refresh);
}

QWidget* CompareBar::makeControls()
{
    auto* controls = new QWidget;
    auto* row = new QHBoxLayout(controls);
    row->setContentsMargins(0, 0, 0, 0);
    (new OptionControls(Option::Place::Comparison, m_workspace, this))->addTo(row);
    row->addStretch();
    for (const Direction direction : {Direction::Backward, Direction::Forward}) {
        const bool forward = direction == Direction::Forward;
        QToolButton* jump = glyphButton(forward ? Glyph::Next : Glyph::Previous,
                                        forward ? tr("Next difference (D)") : tr("Previous difference (Shift+D)"));
        connect(jump, &QToolButton::clicked, this,
                [this, direction] { m_workspace.marks().goTo(direction, RareKind::Difference); });
        row->addWidget(jump);
    }
    return controls;
}

void CompareBar::refresh()
{
    const Document* document = m_workspace.current();
    const bool isReference = document != nullptr && document == m_workspace.comparer().reference();
    setVisible(isReference || (document != nullptr && document->recipe().reference));
    if (isHidden()) {
        return;
    }
    const ComparedPtr& compared = document->loaded().compared;
    m_controls->setVisible(compared != nullptr);
    m_verdict->setText(compared
                           ? toQt(describeVerdict(*compared))
                           : (isReference ? tr("This is the reference. Open or pick another tensor to compare it with.")
                                          : tr("Not compared yet")));
}

} // namespace tenscope::ui
