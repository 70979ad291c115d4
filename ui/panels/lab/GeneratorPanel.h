#pragma once

#include "core/tensor/Numbering.h"
#include "ui/workspace/Workspace.h"

#include <QLabel>

class QHBoxLayout;
class QVBoxLayout;

namespace tenscope::ui {

class ParameterForm;
class ShapeEditor;
class ValueEdit;

/// The shape, seed and parameters of the current tensor, if a generator or a command made it. Each change makes it
/// again.
class GeneratorPanel : public QWidget {
    Q_OBJECT

public:
    explicit GeneratorPanel(Workspace& workspace, QWidget* parent = nullptr);

private:
    const Source& source() const { return m_workspace.current()->recipe().input.source; }
    void setSource(const Source& changed) { m_workspace.current()->setSource(changed); }
    QWidget* makeCommandForm();
    QWidget* makeSeedForm();
    void rebuildForm(const Input& input);
    void refresh();
    void showCommand(const CommandSource& run);

    Workspace& m_workspace;
    QVBoxLayout* m_column;
    QLabel* m_help;
    ShapeEditor* m_shape;
    ValueEdit* m_command = nullptr;
    ValueEdit* m_bounds = nullptr;
    ValueEdit* m_seed = nullptr;
    QLabel* m_expected;
    QLabel* m_boundsName = nullptr;
    QWidget* m_tallies = nullptr;
    /// What the parameter under the pointer does.
    QLabel* m_explanation;
    ParameterForm* m_parameters = nullptr;
    QWidget* m_buttons = nullptr;
    Numbering m_numbering = userNumbering();
};

} // namespace tenscope::ui
