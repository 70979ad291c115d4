#pragma once

#include <QObject>

namespace tenscope::ui {

/// What can change in a document. A view connects to the parts that it shows.
class DocumentSignals : public QObject {
    Q_OBJECT

public:
    /// From now on, passes on the signals of `document`, which may be null, and of no other.
    void follow(const DocumentSignals* document);
    /// Sends all of the signals that say what to show.
    void announceAll();

signals:
    /// The source or the steps, or which modes are locked.
    void inputChanged();
    /// Any part of the recipe, the view included.
    void recipeChanged();
    void tensorChanged();
    void frameChanged();
    /// There is a new picture of a tensor that is still being generated.
    void partialChanged();

private:
    QList<QMetaObject::Connection> m_followed;
};

} // namespace tenscope::ui
