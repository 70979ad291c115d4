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
    QComboBox* addChoice(const QString& name, const QString& help, const std::vector<std::string_view>& items,
                         std::function<void(ColorOptions&, int)> apply);
    void edit(const std::function<void(ColorOptions&)>& change);
    void addKernelOverlayRows();
    void setKernelOverlay(const std::string& text);
    void refresh();

    Workspace& m_workspace;
    QFormLayout* m_form;
    QComboBox* m_show = nullptr;
    QComboBox* m_reduce = nullptr;
    QComboBox* m_scale = nullptr;
    ValueEdit* m_range = nullptr;
    QToolButton* m_lock = nullptr;
    QComboBox* m_part = nullptr;
    QComboBox* m_profiles = nullptr;
    QComboBox* m_map = nullptr;
    QComboBox* m_bins = nullptr;
    QComboBox* m_kernelOverlay = nullptr;
    ValueEdit* m_kernelOverlaySize = nullptr;
};

} // namespace tenscope::ui
