#pragma once

#include <QFrame>
#include <QLabel>

namespace tenscope::ui {

/// Errors and notes, which stay until they are dismissed or no longer apply. It never blocks the window.
class MessageBar : public QFrame {
    Q_OBJECT

public:
    explicit MessageBar(QWidget* parent = nullptr);

    /// Errors add up, so that opening several files tells of each that failed.
    void showError(const QString& message);

    /// Replaces earlier notes.
    void showNotes(const QStringList& notes);

    /// For when the user starts something new.
    void clearErrors();
    void dismiss();

    QString text() const { return m_label->text(); }

private:
    void refresh();

    QLabel* m_label;
    QStringList m_errors;
    QStringList m_notes;
};

} // namespace tenscope::ui
