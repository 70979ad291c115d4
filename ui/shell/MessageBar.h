#pragma once

#include "ui/workspace/jobs/ReadTrial.h"

#include <QFrame>
#include <QLabel>

class QToolButton;

namespace tenscope::ui {

/// Errors and notes, which stay until they are dismissed or no longer apply. It never blocks the window.
class MessageBar : public QFrame {
    Q_OBJECT

public:
    explicit MessageBar(QWidget* parent = nullptr);

    /// Errors add up, so that opening several files tells of each that failed.
    void showError(const QString& message);

    /// An error with its line in context, and the offer to read the file in another way.
    void showTrouble(const ReadTrouble& trouble);

    /// Replaces earlier notes. Notes about reading a file come with the same offer.
    void showNotes(const QStringList& notes, const std::optional<TensorFileSource>& about);

    /// Hides the errors, as the user has started something new.
    void clearErrors();
    void dismiss();

    QString text() const { return m_label->text(); }

signals:
    void readAsRequested(const TensorFileSource& source);

private:
    std::optional<TensorFileSource> offeredFile() const;
    void refresh();

    QLabel* m_label;
    QLabel* m_excerpt;
    QToolButton* m_readAs;
    QStringList m_errors;
    QStringList m_notes;
    /// Each step or redraw brings the same notes again.
    QStringList m_dismissed;
    std::optional<ReadTrouble> m_trouble;
    std::optional<TensorFileSource> m_notedFile;
};

} // namespace tenscope::ui
