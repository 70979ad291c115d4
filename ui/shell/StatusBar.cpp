#include "ui/shell/StatusBar.h"

#include "core/recipe/Description.h"
#include "ui/figure/QtText.h"
#include "ui/widgets/Widgets.h"

#include <QProgressBar>

namespace tenscope::ui {

StatusBar::StatusBar(Workspace& workspace, QWidget* parent)
    : QStatusBar(parent), m_workspace(workspace), m_readout(plainLabel()), m_state(plainLabel({}, "faint")),
      m_progress(new QProgressBar)
{
    setSizeGripEnabled(false);
    setContentsMargins(8, 0, 8, 0);
    setMinimumHeight(30);
    m_readout->setObjectName(QStringLiteral("readout"));
    m_readout->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_progress->setTextVisible(false);
    m_progress->setFixedWidth(160);
    QToolButton* cancel = glyphButton(Glyph::Close, tr("Cancel"));
    cancel->setText(tr("Cancel"));
    cancel->setToolButtonStyle(Qt::ToolButtonTextOnly);
    m_cancel = cancel;
    addWidget(m_readout, 1);
    addPermanentWidget(m_state);
    addPermanentWidget(m_progress);
    addPermanentWidget(m_cancel);
    refresh();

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

} // namespace tenscope::ui
