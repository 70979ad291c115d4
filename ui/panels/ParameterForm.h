#pragma once

#include "ui/workspace/Workspace.h"

#include <QWidget>

namespace tenscope::ui {

class GestureSlider;
class ValueEdit;

/// A slider and a field for each of a generator's parameters.
class ParameterForm : public QWidget {
    Q_OBJECT

public:
    ParameterForm(Workspace& workspace, std::span<const Parameter> parameters);

    void showSettings(const Settings& settings);

signals:
    void edited(const std::string& name, const std::string& value);

private:
    struct Row {
        const Parameter* parameter;
        GestureSlider* slider;
        ValueEdit* field;
    };

    std::vector<Row> m_rows;
};

} // namespace tenscope::ui
