#pragma once

#include "core/ops/Steps.h"
#include "ui/widgets/Flyout.h"
#include "ui/workspace/Workspace.h"

class QLabel;
class QLineEdit;
class QVBoxLayout;

namespace tenscope::ui {

/// Adds a step to the current document, or changes one. A step can be typed, or picked from a list and filled in.
class StepEditor : public Flyout {
    Q_OBJECT

public:
    /// Opens above a widget. `place` is that of the step to change; without it, one is added.
    static StepEditor* openAbove(QWidget* anchor, Workspace& workspace, std::optional<std::size_t> place = {});

    /// Goes on to the form of a step.
    void choose(const Step& step, const std::vector<std::string>& arguments = {});

private:
    StepEditor(Workspace& workspace, std::optional<std::size_t> place);

    QWidget* makeCatalog();
    QLayout* makeButtons();
    void showPage(QWidget* page);
    void explain(const QString& typed);
    void apply();

    Workspace& m_workspace;
    std::optional<std::size_t> m_place;
    QVBoxLayout* m_column;
    QWidget* m_page = nullptr;
    QLabel* m_title;
    QLabel* m_help;
    QLineEdit* m_text;
};

} // namespace tenscope::ui
