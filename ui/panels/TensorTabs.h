#pragma once

#include "ui/workspace/Workspace.h"

#include <QTabBar>

namespace tenscope::ui {

/// A tab for each open tensor. Ctrl+click adds a tensor to those that are shown side by side, or takes it out, and
/// Shift+click shows a run of them.
class TensorTabs : public QTabBar {
    Q_OBJECT

public:
    explicit TensorTabs(Workspace& workspace);

protected:
    QSize tabSizeHint(int tab) const override;
    QSize minimumTabSizeHint(int tab) const override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    void refresh();

    Workspace& m_workspace;
    bool m_isMoving = false;
};

} // namespace tenscope::ui
