#include "ui/panels/CompareBar.h"

#include "ui/figure/QtText.h"
#include "ui/widgets/ValueEdit.h"
#include "ui/widgets/Widgets.h"

#include <QCheckBox>
#include <QComboBox>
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
    connect(&workspace, &Workspace::recipeChanged, this, &CompareBar::refresh);
    connect(&workspace, &Workspace::documentsChanged, this, &CompareBar::refresh);
}

QWidget* CompareBar::makeControls()
{
    auto* controls = new QWidget;
    auto* row = new QHBoxLayout(controls);
    row->setContentsMargins(0, 0, 0, 0);
    m_show = choiceBox(tr("comparison"), tr("What the picture shows of the two"),
                       {"differences", "error a − b", "relative error", "side by side"});
    connect(m_show, &QComboBox::activated, this,
            [this](int choice) { edit([=](CompareOptions& options) { options.show = kComparisons[choice].value; }); });
    row->addWidget(m_show);
    const auto addTolerance = [&](const QString& name, double Tolerance::* which) {
        auto* field = new ValueEdit(m_workspace, name, [this, which](const std::string& text) {
            edit([&](CompareOptions& options) {
                options.tolerance.*which = trimmed(text).empty() ? 0 : Tolerance::parse(text);
            });
        });
        field->setToolTip(plainToolTip(tr("Values are equal if |a − b| ≤ atol + rtol |b|")));
        field->setFixedWidth(54);
        row->addWidget(plainLabel(name));
        row->addWidget(field);
        return field;
    };
    m_absolute = addTolerance(tr("atol"), &Tolerance::atol);
    m_relative = addTolerance(tr("rtol"), &Tolerance::rtol);
    m_strict = checkBox(tr("strict"), tr("A stored zero differs from an absent cell"));
    connect(m_strict, &QCheckBox::clicked, this,
            [this](bool strict) { edit([=](CompareOptions& options) { options.tolerance.strict = strict; }); });
    row->addWidget(m_strict);
    row->addStretch();
    for (const Direction direction : {Direction::Backward, Direction::Forward}) {
        const bool forward = direction == Direction::Forward;
        QToolButton* jump = glyphButton(forward ? Glyph::Next : Glyph::Previous,
                                        forward ? tr("Next difference (D)") : tr("Previous difference (Shift+D)"));
        connect(jump, &QToolButton::clicked, this,
                [this, direction] { m_workspace.comparer().goToDifference(direction); });
        row->addWidget(jump);
    }
    return controls;
}

void CompareBar::edit(const std::function<void(CompareOptions&)>& change)
{
    View view = m_workspace.current()->view();
    change(view.compare);
    m_workspace.current()->setView(view);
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
    const CompareOptions options = document->view().compare;
    m_show->setCurrentIndex(static_cast<int>(options.show));
    m_absolute->showValue(toQt(formatExact(options.tolerance.atol)));
    m_relative->showValue(toQt(formatExact(options.tolerance.rtol)));
    m_strict->setChecked(options.tolerance.strict);
}

} // namespace tenscope::ui
