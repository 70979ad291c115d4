#pragma once

#include "ui/workspace/Workspace.h"

#include <QFrame>

class QCheckBox;
class QComboBox;
class QLabel;

namespace tenscope::ui {

class ValueEdit;

/// Above the picture, during a comparison: what it shows, its tolerance and its counts.
class CompareBar : public QFrame {
    Q_OBJECT

public:
    explicit CompareBar(Workspace& workspace);

private:
    QWidget* makeControls();
    void edit(const std::function<void(CompareOptions&)>& change);
    void refresh();

    Workspace& m_workspace;
    QLabel* m_verdict;
    QComboBox* m_show = nullptr;
    ValueEdit* m_absolute = nullptr;
    ValueEdit* m_relative = nullptr;
    QCheckBox* m_strict = nullptr;
    QWidget* m_controls;
};

} // namespace tenscope::ui
