#pragma once

#include "ui/widgets/Flyout.h"
#include "ui/workspace/Workspace.h"

#include <QComboBox>

class QFormLayout;
class QCheckBox;

namespace tenscope::ui {

class ValueEdit;

/// What the picture shows and in which colors, and what is laid over it. Each "auto" tells what it has chosen.
class ColorPanel : public Flyout {
    Q_OBJECT

public:
    explicit ColorPanel(Workspace& workspace);

private:
    void addKernelOverlayRows();
    void setKernelOverlay(const std::string& text);
    void refresh();

    Workspace& m_workspace;
    QFormLayout* m_form;
    QCheckBox* m_lock;
    QComboBox* m_kernelOverlay = nullptr;
    ValueEdit* m_kernelOverlaySize = nullptr;
};

} // namespace tenscope::ui
