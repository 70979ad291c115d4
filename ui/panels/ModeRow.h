#pragma once

#include "ui/workspace/SliceStepper.h"

#include <QComboBox>
#include <QLabel>
#include <QToolButton>

namespace tenscope::ui {

class GestureSlider;
class ValueEdit;

/// The controls for one mode of the current document: its role, its range or index, and a slider through its slices.
class ModeRow : public QWidget {
    Q_OBJECT

public:
    ModeRow(Workspace& workspace, SliceStepper& stepper, std::size_t mode);

    void refresh();

private:
    void choose(ModeChoice choice);
    std::uint64_t modeSize() const;

    Workspace& m_workspace;
    SliceStepper& m_stepper;
    std::size_t m_mode;
    QLabel* m_name;
    QComboBox* m_role;
    ValueEdit* m_range;
    QLabel* m_size;
    GestureSlider* m_slider;
    QToolButton* m_fullest;
    QToolButton* m_play;
};

} // namespace tenscope::ui
