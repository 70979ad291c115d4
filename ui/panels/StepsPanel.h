#pragma once

#include "ui/workspace/Workspace.h"

#include <QWidget>

class QLabel;
class QLineEdit;
class QListWidget;

namespace tenscope::ui {

/// The current document's steps, to add to, edit, reorder and remove. Each change is one step to undo.
class StepsPanel : public QWidget {
    Q_OBJECT

public:
    explicit StepsPanel(Workspace& workspace, QWidget* parent = nullptr);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QLayout* makeButtons();
    QWidget* makeCatalog();
    void add();
    void move(int rows);
    void remove();

    /// Gives the document the steps as the list has them.
    void applyList();
    void refresh();
    void explain(const QString& typed);

    Workspace& m_workspace;
    QListWidget* m_list;
    QLineEdit* m_new;
    QLabel* m_help;
    QWidget* m_buttons;
    bool m_applying = false;
};

} // namespace tenscope::ui
