#pragma once

#include "ui/workspace/Workspace.h"

#include <QWidget>

class QCheckBox;
class QLabel;
class QSlider;

namespace tenscope::ui {

/// The versions of a tensor that was sent more than once.
class TimelineBar : public QWidget {
    Q_OBJECT

public:
    explicit TimelineBar(Workspace& workspace);

signals:
    void animationRequested();

private:
    void refresh();

    Workspace& m_workspace;
    QLabel* m_text;
    QSlider* m_slider;
    QCheckBox* m_compare;
};

} // namespace tenscope::ui
