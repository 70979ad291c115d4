#pragma once

#include "ui/workspace/Workspace.h"

#include <QLabel>

class QPushButton;
class QVBoxLayout;

namespace tenscope::ui {

class ParameterForm;
class ValueEdit;

/// The shape, seed and parameters of the current tensor, if it is generated. Each change makes it again.
class GeneratorPanel : public QWidget {
    Q_OBJECT

public:
    explicit GeneratorPanel(Workspace& workspace, QWidget* parent = nullptr);

private:
    const GeneratorSource* source() const;
    void edit(const std::function<void(GeneratorSource&)>& change);
    void refresh();

    Workspace& m_workspace;
    QVBoxLayout* m_column;
    QLabel* m_help;
    ValueEdit* m_shape;
    ValueEdit* m_seed;
    QPushButton* m_reset;
    const Generator* m_generator = nullptr;
    ParameterForm* m_parameters = nullptr;
};

} // namespace tenscope::ui
