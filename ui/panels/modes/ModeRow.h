#pragma once

#include "ui/workspace/SliceStepper.h"
#include "ui/workspace/Workspace.h"

#include <QWidget>

class QToolButton;

namespace tenscope::ui {

class IndexEdit;
class ModeSlider;

/// The controls for one mode of the current document: a button with its menu; its range or index and its histogram; and
/// the buttons that move through its slices. An axis has only the first, until a range of it is wanted.
class ModeRow : public QWidget {
    Q_OBJECT

public:
    ModeRow(Workspace& workspace, SliceStepper& stepper, std::size_t mode);

    void refresh(std::shared_ptr<const Profile> histogram);

private:
    /// A drag, an open list or a typed text can outlast the mode, if a tensor of lower order arrives meanwhile.
    bool hasMode() const;
    void choose(ModeChoice choice);
    QToolButton* makeJump(Direction direction);
    void showWhatApplies();

    Workspace& m_workspace;
    SliceStepper& m_stepper;
    std::size_t m_mode;
    QToolButton* m_button;
    IndexEdit* m_indices;
    ModeSlider* m_slider;
    QToolButton* m_previous;
    QToolButton* m_play;
    QToolButton* m_next;
    QToolButton* m_fullest;
    /// The tensor that the field was fitted to.
    std::weak_ptr<const SparseTensor> m_described;
    /// The user has asked for the indices of this axis.
    bool m_isOpened = false;
    bool m_playing = false;
};

} // namespace tenscope::ui
