#include "ui/panels/StreamBar.h"

#include "ui/widgets/Widgets.h"

#include <QBoxLayout>
#include <QLabel>
#include <QToolButton>

namespace tenscope::ui {

StreamBar::StreamBar(Workspace& workspace)
    : m_workspace(workspace), m_text(wrappedLabel({})),
      m_read(textButton(tr("Read Again"), tr("Go through the entries once more, for this view"))),
      m_load(textButton(
          tr("Load Region"),
          tr("Add steps that keep only the cells in view, which are then held in memory. Zoom in until they fit.")))
{
    setProperty("role", QStringLiteral("bar"));
    m_text->setObjectName(tr("Streaming"));
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(12, 6, 8, 6);
    row->addWidget(m_text, 1);
    row->addWidget(m_read);
    row->addWidget(m_load);
    hide();
    connect(m_read, &QToolButton::clicked, this, [this] { m_workspace.current()->readAgain(); });
    connect(m_load, &QToolButton::clicked, this, [this] { m_workspace.loadRegion(); });
    connect(&workspace.shown(), &DocumentSignals::frameChanged, this, &StreamBar::refresh);
}

void StreamBar::refresh()
{
    const Document* document = m_workspace.current();
    setVisible(document != nullptr && document->loaded().stream);
    if (isHidden()) {
        return;
    }
    const bool canRead = document->loaded().entries.canReplay();
    const QString waiting = document->frame() ? tr("This view needs another pass; the picture is still the last one.")
                                              : tr("This view needs another pass.");
    const QString behind = canRead ? waiting : tr("A pipe cannot be read again for this view.");
    const QString current = document->loaded().report.mayHideDuplicates
                                ? tr("The picture has all entries, and duplicates may count twice.")
                                : tr("The picture is exact.");
    m_text->setText(tr("Too large for memory, so it was streamed. ") + (document->needsReading() ? behind : current));
    m_read->setVisible(document->canReadAgain());
    m_load->setEnabled(document->regionMayFit());
}

} // namespace tenscope::ui
