#include "ui/workspace/Comparer.h"

#include "ui/workspace/Workspace.h"

namespace tenscope::ui {

Comparer::Comparer(Workspace& workspace) : m_workspace(workspace)
{
    connect(
        &workspace, &Workspace::currentChanged, this,
        [this] {
            m_lastShown.clear();
            impose();
        },
        Qt::QueuedConnection);
    connect(&workspace, &Workspace::aboutToClose, this, [this](const Document* document) {
        if (document == m_reference) {
            end();
        }
    });
}

void Comparer::toggle()
{
    Document* marked = m_workspace.current() != m_reference ? m_workspace.current() : nullptr;
    end();
    m_reference = marked;
    if (marked != nullptr) {
        m_following = connect(marked, &Document::tensorChanged, this, &Comparer::impose);
    }
    emit m_workspace.documentsChanged();
}

void Comparer::end()
{
    disconnect(m_following);
    const bool wasMarked = std::exchange(m_reference, nullptr) != nullptr;
    for (Document* document : m_workspace.documents()) {
        if (wasMarked || document == m_workspace.current()) {
            document->dropReference();
        }
    }
    emit m_workspace.documentsChanged();
}

void Comparer::impose()
{
    if (Document* document = m_workspace.current();
        m_reference != nullptr && document != nullptr && document != m_reference) {
        document->setReference(m_reference->loadedInput(), m_reference->loaded().own());
    }
}

void Comparer::goToDifference(Direction direction)
{
    Document* document = m_workspace.current();
    const auto work = [this, document, direction, from = m_lastShown,
                       tensor = document->loaded().tensor](const JobContext& context) {
        context.deliver([this, document, tensor, next = nextDifference(*tensor, from, direction)] {
            if (!next) {
                emit m_workspace.messages().mentioned(tr("No cell differs"));
            } else if (document == m_workspace.current() && document->loaded().tensor == tensor) {
                m_lastShown = *next;
                m_workspace.cursor().goTo(*next);
            }
        });
    };
    m_workspace.jobs().submit({document, Lane::Purpose::Search}, {tr("Searching"), Job::Earlier::Finish, work});
}

} // namespace tenscope::ui
