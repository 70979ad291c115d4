#pragma once

#include "ui/workspace/Workspace.h"

#include <QFrame>

class QLabel;

namespace tenscope::ui {

/// Above the picture, during a comparison: what it shows, its tolerance and its counts.
class CompareBar : public QFrame {
    Q_OBJECT

public:
    explicit CompareBar(Workspace& workspace);

private:
    QWidget* makeControls();

    void refresh();

    Workspace& m_workspace;
    QLabel* m_verdict;

    QWidget* m_controls;
};

} // namespace tenscope::ui
