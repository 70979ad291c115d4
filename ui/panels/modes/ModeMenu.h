#pragma once

#include "core/recipe/ModeSteps.h"
#include "ui/workspace/SliceStepper.h"
#include "ui/workspace/Workspace.h"

#include <QMenu>

namespace tenscope::ui {

/// All that can be done with one mode of the current tensor: its role in the picture, and the steps that act on it.
class ModeMenu : public QMenu {
    Q_OBJECT

public:
    /// Forms open above `button`.
    ModeMenu(Workspace& workspace, SliceStepper& stepper, std::size_t mode, QWidget* button);

signals:
    /// The user wants to type a range, or to pick a label.
    void indicesRequested();

private:
    void fill();
    void addRoles(const Document& document);
    void addSteps(const Document& document);

    /// The action does nothing if the tensor has changed while the menu was open.
    QAction* add(QMenu* menu, const QString& text, const QString& help, const std::function<void(Document&)>& run);
    void addStep(QMenu* menu, const ModeStep& step);
    void addForm(QMenu* menu, const QString& text, std::string_view step);

    Workspace& m_workspace;
    SliceStepper& m_stepper;
    std::size_t m_mode;
};

} // namespace tenscope::ui
