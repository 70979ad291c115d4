#pragma once

#include "ui/workspace/Workspace.h"

#include <QWidget>

class QToolButton;

namespace tenscope::ui {

class FlowLayout;

/// The current document's steps, from left to right. A click edits one, a drag moves it, and Delete or the middle
/// button removes it. The last button adds one.
class StepsRow : public QWidget {
    Q_OBJECT

public:
    explicit StepsRow(Workspace& workspace);

    void askForStep();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void refresh();
    QToolButton* makeChip(std::size_t place);

    Workspace& m_workspace;
    FlowLayout* m_flow;
    QToolButton* m_add;
    std::vector<QToolButton*> m_chips;
};

} // namespace tenscope::ui
