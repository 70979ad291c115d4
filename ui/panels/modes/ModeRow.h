#pragma once

#include "ui/workspace/SliceStepper.h"

#include <QComboBox>
#include <QLabel>
#include <QToolButton>

namespace tenscope::ui {

class ModeSlider;
class ValueEdit;

/// The controls for one mode of the current document: its role, its range or index, its histogram, and the buttons that
/// move through its slices.
class ModeRow : public QWidget {
    Q_OBJECT

public:
    ModeRow(Workspace& workspace, SliceStepper& stepper, std::size_t mode);

    void refresh(std::shared_ptr<const Profile> histogram);

private:
    /// A drag, an open list or a typed text can outlast the mode, if a tensor of lower order arrives meanwhile.
    bool hasMode() const;
    void choose(ModeChoice choice);
    void refreshTexts(const SparseTensor& tensor);
    void refreshRole(const View& view, std::size_t order);

    Workspace& m_workspace;
    SliceStepper& m_stepper;
    std::size_t m_mode;
    QLabel* m_name;
    QComboBox* m_role;
    ValueEdit* m_range;
    QLabel* m_size;
    ModeSlider* m_slider;
    QWidget* m_buttons;
    QToolButton* m_fullest;
    QToolButton* m_play;
    /// The tensor that the texts were measured for.
    std::weak_ptr<const SparseTensor> m_described;
    bool m_playing = false;
};

} // namespace tenscope::ui
