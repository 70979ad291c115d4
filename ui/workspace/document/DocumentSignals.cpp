#include "ui/workspace/document/DocumentSignals.h"

#include <utility>

namespace tenscope::ui {

void DocumentSignals::follow(const DocumentSignals* document)
{
    for (const QMetaObject::Connection& connection : std::exchange(m_followed, {})) {
        disconnect(connection);
    }
    if (document == nullptr) {
        return;
    }
    for (const auto signal :
         {&DocumentSignals::inputChanged, &DocumentSignals::recipeChanged, &DocumentSignals::tensorChanged,
          &DocumentSignals::frameChanged, &DocumentSignals::partialChanged}) {
        m_followed.append(connect(document, signal, this, signal));
    }
}

void DocumentSignals::announceAll()
{
    emit tensorChanged();
    emit inputChanged();
    emit recipeChanged();
    emit frameChanged();
}

} // namespace tenscope::ui
