#pragma once

#include "ui/workspace/Workspace.h"

#include <QWidget>

class QGridLayout;

namespace tenscope::ui {

/// A row for each parameter: a slider and a field for a number, a list for a choice, a field for anything else.
/// Those that do not apply are hidden.
class ParameterForm : public QWidget {
    Q_OBJECT

public:
    ParameterForm(Workspace& workspace, std::vector<Parameter> parameters);

    const std::vector<Parameter>& parameters() const { return m_parameters; }
    void showSettings(const Settings& settings);

signals:
    /// The value has been checked.
    void edited(const std::string& name, const std::string& value);

    /// The pointer or the focus has come to a parameter.
    void explained(const QString& help);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    /// Each adds a row's controls, and returns the function that shows a value in them.
    using Display = std::function<void(const std::string&)>;
    Display addNumber(const Parameter& parameter, int row);
    Display addChoice(const Parameter& parameter, int row);
    Display addText(const Parameter& parameter, int row);

    Workspace& m_workspace;
    std::vector<Parameter> m_parameters;
    std::vector<Display> m_displays;
    QGridLayout* m_grid;
};

} // namespace tenscope::ui
