#pragma once

#include "ui/workspace/ModeHistograms.h"
#include "ui/workspace/SliceStepper.h"
#include "ui/workspace/Workspace.h"

#include <QScrollArea>

namespace tenscope::ui {

class FlowLayout;
class ModeRow;
class StepsRow;

/// Below the picture: the axes, the other modes, a montage's pages and the steps. It takes as few lines as they fit in,
/// and scrolls from the fourth on.
class ControlStrip : public QScrollArea {
    Q_OBJECT

public:
    ControlStrip(Workspace& workspace, SliceStepper& stepper);

    StepsRow& steps() { return *m_steps; }

protected:
    bool event(QEvent* event) override;

private:
    QWidget* makePaging();
    void refresh();

    Workspace& m_workspace;
    SliceStepper& m_stepper;
    ModeHistograms m_histograms;
    FlowLayout* m_flow;
    QWidget* m_paging;
    StepsRow* m_steps;
    std::vector<ModeRow*> m_rows;
    Numbering m_numbering = userNumbering();
};

} // namespace tenscope::ui
