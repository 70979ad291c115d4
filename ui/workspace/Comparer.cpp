#include "ui/workspace/Comparer.h"

#include "ui/workspace/Workspace.h"

namespace tenscope::ui {

Comparer::Comparer(Workspace& workspace) : m_workspace(workspace)
{
    connect(&workspace, &Workspace::currentChanged, this, &Comparer::impose, Qt::QueuedConnection);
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

} // namespace tenscope::ui
