#include "ui/panels/ParameterForm.h"

#include "ui/figure/QtText.h"
#include "ui/panels/GestureSlider.h"
#include "ui/panels/ValueEdit.h"
#include "ui/panels/Widgets.h"

#include <QGridLayout>

namespace tenscope::ui {
namespace {

/// A slider moves in round decimal steps, of which it has from 40 to 400.
double sliderStep(const Parameter& parameter)
{
    const double step = std::pow(10.0, std::floor(std::log10((parameter.usual.high - parameter.usual.low) / 40)));
    return parameter.type == Parameter::Type::Integer ? std::max(step, 1.0) : step;
}

int sliderPosition(const Parameter& parameter, double value)
{
    const double kept = std::clamp(value, parameter.usual.low, parameter.usual.high);
    return static_cast<int>(std::lround((kept - parameter.usual.low) / sliderStep(parameter)));
}

std::string valueAt(const Parameter& parameter, int position)
{
    const double step = sliderStep(parameter);
    return formatRounded((std::round(parameter.usual.low / step) + position) * step, 9);
}

} // namespace

ParameterForm::ParameterForm(Workspace& workspace, std::span<const Parameter> parameters)
{
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(0, 0, 0, 0);
    grid->setHorizontalSpacing(8);
    grid->setColumnStretch(1, 1);
    for (const Parameter& parameter : parameters) {
        const QString name = toQt(parameter.name);
        auto* slider = new GestureSlider(workspace, name, [this, &parameter](int position) {
            emit edited(std::string(parameter.name), valueAt(parameter, position));
        });
        auto* field = new ValueEdit(workspace, name, [this, &parameter](const std::string& text) {
            emit edited(std::string(parameter.name), formatExact(parameter.parse(text)));
        });
        field->setFixedWidth(fontMetrics().horizontalAdvance(QStringLiteral("00000")) + 12);
        field->setAlignment(Qt::AlignRight);
        const auto row = static_cast<int>(m_rows.size());
        int column = 0;
        for (QWidget* widget : std::initializer_list<QWidget*>{plainLabel(name), slider, field}) {
            widget->setToolTip(plainToolTip(toQt(parameter.help)));
            grid->addWidget(widget, row, column++);
        }
        m_rows.push_back({&parameter, slider, field});
    }
}

void ParameterForm::showSettings(const Settings& settings)
{
    for (const auto& [parameter, slider, field] : m_rows) {
        const auto set = settings.find(parameter->name);
        const double value = set == settings.end() ? parameter->defaultValue : parameter->parse(set->second);
        slider->showPosition(sliderPosition(*parameter, value), sliderPosition(*parameter, parameter->usual.high));
        field->showValue(toQt(formatExact(value)));
    }
}

} // namespace tenscope::ui
