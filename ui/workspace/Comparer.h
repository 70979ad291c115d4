#pragma once

#include "core/analysis/Slices.h"

#include <QObject>
#include <QPointer>

namespace tenscope::ui {

class Document;
class Workspace;

/// Holds each tensor that becomes current against the one that is marked as the reference.
class Comparer : public QObject {
    Q_OBJECT

public:
    explicit Comparer(Workspace& workspace);

    /// The document that is marked as the reference, or null. A recipe may still bring a reference of its own.
    Document* reference() const { return m_reference; }
    /// Marks the current tensor; or ends the comparison, if it is the reference already.
    void toggle();
    void end();

private:
    void impose();

    Workspace& m_workspace;
    Document* m_reference = nullptr;
    QMetaObject::Connection m_following;
};

} // namespace tenscope::ui
