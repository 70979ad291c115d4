#pragma once

#include "ui/workspace/ModeHistograms.h"
#include "ui/workspace/SliceStepper.h"

#include <QScrollArea>

namespace tenscope::ui {

class ModeRow;

/// One row per mode of the current tensor. From the sixth on, they scroll.
class ModePanel : public QScrollArea {
    Q_OBJECT

public:
    ModePanel(Workspace& workspace, SliceStepper& stepper, QWidget* parent = nullptr);

private:
    void refresh();

    Workspace& m_workspace;
    SliceStepper& m_stepper;
    ModeHistograms m_histograms;
    std::vector<ModeRow*> m_rows;
    Numbering m_numbering = userNumbering();
};

} // namespace tenscope::ui
