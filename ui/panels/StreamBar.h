#pragma once

#include "ui/workspace/Workspace.h"

#include <QFrame>

class QLabel;
class QToolButton;

namespace tenscope::ui {

/// Above the picture of a file that does not fit in memory: it reads the file again, or loads the region in view.
class StreamBar : public QFrame {
    Q_OBJECT

public:
    explicit StreamBar(Workspace& workspace);

private:
    void refresh();

    Workspace& m_workspace;
    QLabel* m_text;
    QToolButton* m_read;
    QToolButton* m_load;
};

} // namespace tenscope::ui
