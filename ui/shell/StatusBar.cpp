#include "ui/shell/StatusBar.h"

#include "core/recipe/Description.h"
#include "ui/figure/QtText.h"
#include "ui/widgets/Widgets.h"

#include <QLayout>
#include <QProgressBar>
#include <QPushButton>

namespace tenscope::ui {

StatusBar::StatusBar(Workspace& workspace, QWidget* parent)
    : QStatusBar(parent), m_workspace(workspace), m_readout(plainLabel()), m_state(plainLabel({}, "faint")),
      m_notes(linkButton(tr("Notes"), {})), m_progress(new QProgressBar)
{
    setSizeGripEnabled(false);
    setContentsMargins(8, 0, 8, 0);
    setFixedHeight(fontMetrics().height() + 7);
    layout()->setContentsMargins(0, 0, 0, 0);
    m_readout->setObjectName(QStringLiteral("readout"));
    m_readout->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_progress->setTextVisible(false);
    m_progress->setFixedWidth(160);
    QToolButton* cancel = glyphButton(Glyph::Close, tr("Cancel"));
    cancel->setText(tr("Cancel"));
    cancel->setToolButtonStyle(Qt::ToolButtonTextOnly);
    m_cancel = cancel;
    addWidget(m_readout, 1);
    addPermanentWidget(m_notes);
    addPermanentWidget(m_state);
    addPermanentWidget(m_progress);
    addPermanentWidget(m_cancel);
    refresh();
    refreshNotes();

    connect(m_notes, &QPushButton::clicked, this, &StatusBar::notesRequested);
    connect(&workspace.shown(), &DocumentSignals::tensorChanged, this, &StatusBar::refreshNotes);
    connect(cancel, &QToolButton::clicked, &workspace.jobs(), &JobRunner::cancelActivity);
    connect(&workspace.jobs(), &JobRunner::activityChanged, this, &StatusBar::refresh);
    connect(&workspace.shown(), &DocumentSignals::tensorChanged, this, &StatusBar::refresh);
    connect(&workspace.messages(), &Messages::mentioned, this,
            [this](const QString& text) { showMessage(text, 5000); });
}

void StatusBar::showReadout(const QString& text)
{
    if (text != m_readout->text() && !text.isEmpty()) {
        clearMessage();
    }
    m_readout->setText(text);
}

void StatusBar::refresh()
{
    constexpr int kSteps = 1000;
    const auto activity = m_workspace.jobs().activity();
    m_progress->setVisible(activity.has_value());
    m_cancel->setVisible(activity.has_value());
    QString state;
    if (activity) {
        state = activity->label + u'…';
        m_progress->setMaximum(activity->share ? kSteps : 0);
        m_progress->setValue(static_cast<int>(activity->share.value_or(0) * kSteps));
    } else if (m_workspace.current() != nullptr) {
        state = toQt(headline(m_workspace.current()->loaded().own()));
    }
    m_state->setText(fontMetrics().elidedText(state, Qt::ElideMiddle, 520));
}

void StatusBar::refreshNotes()
{
    QStringList notes;
    if (const Document* document = m_workspace.current()) {
        std::ranges::transform(document->loaded().report.notes, std::back_inserter(notes),
                               [](const Note& note) { return toQt(note.text); });
    }
    m_notes->setText(toQt(counted(notes.size(), "note", "notes")));
    m_notes->setToolTip(plainToolTip(notes.join(u'\n')));
    m_notes->setVisible(!notes.isEmpty());
}

} // namespace tenscope::ui
