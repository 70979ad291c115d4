#pragma once

#include "ui/workspace/Workspace.h"

#include <QLabel>
#include <QStatusBar>

class QProgressBar;
class QPushButton;

namespace tenscope::ui {

/// The readout on the left. On the right, a mark for the notes, and the current tensor in a line; or long work, with a
/// way to cancel it.
class StatusBar : public QStatusBar {
    Q_OBJECT

public:
    explicit StatusBar(Workspace& workspace, QWidget* parent = nullptr);

    void showReadout(const QString& text);

signals:
    void notesRequested();

private:
    void refresh();
    void refreshNotes();

    Workspace& m_workspace;
    QLabel* m_readout;
    QLabel* m_state;
    QPushButton* m_notes;
    QProgressBar* m_progress;
    QWidget* m_cancel;
};

} // namespace tenscope::ui
