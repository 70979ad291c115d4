#pragma once

#include "ui/workspace/Workspace.h"

#include <QComboBox>

class QFormLayout;
class QToolButton;

namespace tenscope::ui {

class ValueEdit;

/// What the picture shows and in which colors, and what is laid over it. Each "auto" tells what it has chosen.
class ColorPanel : public QWidget {
    Q_OBJECT

public:
    explicit ColorPanel(Workspace& workspace, QWidget* parent = nullptr);

private:
    void addKernelOverlayRows();
    void setKernelOverlay(const std::string& text);
    void refresh();

    Workspace& m_workspace;
    QFormLayout* m_form;
    QToolButton* m_lock = nullptr;
    QComboBox* m_kernelOverlay = nullptr;
    ValueEdit* m_kernelOverlaySize = nullptr;
};

} // namespace tenscope::ui
