#pragma once

#include "ui/workspace/Workspace.h"

#include <QWidget>

class QGridLayout;

namespace tenscope::ui {

/// The facts about the current tensor, and what was assumed in reading it.
class SummaryPanel : public QWidget {
    Q_OBJECT

public:
    explicit SummaryPanel(Workspace& workspace, QWidget* parent = nullptr);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();

    Workspace& m_workspace;
    QGridLayout* m_grid;
};

} // namespace tenscope::ui
