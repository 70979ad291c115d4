#include "ui/panels/steps/StepsRow.h"

#include "core/ops/StepText.h"
#include "ui/figure/QtText.h"
#include "ui/panels/steps/StepEditor.h"
#include "ui/widgets/FlowLayout.h"
#include "ui/widgets/Widgets.h"

#include <QMouseEvent>
#include <QStyle>

namespace tenscope::ui {

StepsRow::StepsRow(Workspace& workspace)
    : m_workspace(workspace), m_flow(new FlowLayout(this, {3, 3})), m_add(glyphButton(Glyph::Plus, tr("Add a step")))
{
    setAccessibleName(tr("Steps"));
    QSizePolicy policy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    policy.setHeightForWidth(true);
    setSizePolicy(policy);
    m_flow->setContentsMargins(0, 2, 0, 2);
    m_add->setText(tr("Step"));
    m_add->setToolTip(tr("Add a step that selects, names, sorts, reshapes or changes the values"));
    m_add->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    m_flow->addWidget(m_add);
    connect(m_add, &QToolButton::clicked, this, &StepsRow::askForStep);
    connect(&workspace.shown(), &DocumentSignals::inputChanged, this, &StepsRow::refresh);
}

void StepsRow::askForStep()
{
    StepEditor::openAbove(m_add, m_workspace);
}

QToolButton* StepsRow::makeChip(std::size_t place)
{
    auto* chip = new QToolButton;
    chip->setObjectName(tr("Step %1").arg(place + 1));
    chip->setProperty("role", QStringLiteral("step"));
    chip->setFocusPolicy(Qt::TabFocus);
    chip->installEventFilter(this);
    m_flow->addWidget(chip);
    connect(chip, &QToolButton::clicked, this,
            [this, chip, place] { StepEditor::openAbove(chip, m_workspace, place); });
    return chip;
}

void StepsRow::refresh()
{
    const Document* document = m_workspace.current();
    if (document == nullptr) {
        return;
    }
    const std::vector<std::string>& wanted = document->recipe().input.steps;
    const auto applied =
        static_cast<std::size_t>(std::ranges::mismatch(wanted, document->loadedInput().steps).in1 - wanted.begin());
    while (m_chips.size() < wanted.size()) {
        m_chips.push_back(makeChip(m_chips.size()));
    }
    m_flow->putFirst({m_chips.begin(), m_chips.end()});
    for (std::size_t place = 0; place < m_chips.size(); ++place) {
        QToolButton* chip = m_chips[place];
        chip->setVisible(place < wanted.size());
        const QString text = place < wanted.size() ? toQt(shownStep(wanted[place])) : QString();
        const bool isRefused = place >= applied && document->isRefused();
        chip->setText(fontMetrics().elidedText(text, Qt::ElideRight, 130).replace(u'&', QStringLiteral("&&")) +
                      QStringLiteral("  ›"));
        chip->setAccessibleName(text);
        chip->setToolTip(plainToolTip(text + u'\n' +
                                      (isRefused ? tr("This step could not be applied. Click to correct it.")
                                                 : tr("Click to edit or remove it. Drag to move it."))));
        if (chip->property("refused").toBool() != isRefused) {
            chip->setProperty("refused", isRefused);
            style()->polish(chip);
        }
    }
}

bool StepsRow::eventFilter(QObject* watched, QEvent* event)
{
    const auto placeOf = [this](const QObject* chip) {
        return static_cast<std::size_t>(std::ranges::find(m_chips, chip) - m_chips.begin());
    };
    const auto* mouse = event->type() == QEvent::MouseButtonRelease ? static_cast<QMouseEvent*>(event) : nullptr;
    const auto* key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event) : nullptr;
    Document* document = m_workspace.current();
    if (document == nullptr || placeOf(watched) >= document->recipe().input.steps.size()) {
        return false;
    }
    if ((key != nullptr && key->matches(QKeySequence::Delete)) ||
        (mouse != nullptr && mouse->button() == Qt::MiddleButton)) {
        document->replaceStep(placeOf(watched), {});
        return true;
    }
    if (mouse != nullptr) {
        const std::size_t target = placeOf(childAt(static_cast<QWidget*>(watched)->mapToParent(mouse->pos())));
        if (target < m_chips.size() && target != placeOf(watched)) {
            document->moveStep(placeOf(watched), target);
        }
    }
    return false;
}

} // namespace tenscope::ui
