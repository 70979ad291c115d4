#include "ui/panels/lab/ParameterForm.h"

#include "ui/figure/QtText.h"
#include "ui/widgets/GestureSlider.h"
#include "ui/widgets/SliderScale.h"
#include "ui/widgets/ValueEdit.h"
#include "ui/widgets/Widgets.h"

#include <QComboBox>
#include <QEvent>
#include <QFileDialog>
#include <QGridLayout>

namespace tenscope::ui {

ParameterForm::ParameterForm(Workspace& workspace, std::vector<Parameter> parameters)
    : m_workspace(workspace), m_parameters(std::move(parameters)), m_grid(formGrid(this))
{
    for (int row = 0; const Parameter& parameter : m_parameters) {
        QLabel* name = plainLabel(fontMetrics().elidedText(toQt(parameter.name), Qt::ElideRight, 100));
        name->setToolTip(plainToolTip(toQt(parameter.name + ": " + parameter.help)));
        m_grid->addWidget(name, row, 0);
        if (parameter.isNumber()) {
            m_displays.push_back(addNumber(parameter, row));
        } else {
            m_displays.push_back(parameter.type == Parameter::Type::Choice ? addChoice(parameter, row)
                                                                           : addText(parameter, row));
        }
        for (int column = 0; column < m_grid->columnCount(); ++column) {
            if (const QLayoutItem* item = m_grid->itemAtPosition(row, column)) {
                item->widget()->setProperty("explanation", toQt(parameter.name + ": " + parameter.help));
                item->widget()->installEventFilter(this);
            }
        }
        ++row;
    }
}

bool ParameterForm::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() == QEvent::Enter || event->type() == QEvent::FocusIn) {
        emit explained(watched->property("explanation").toString());
    }
    return false;
}

ParameterForm::Display ParameterForm::addNumber(const Parameter& parameter, int row)
{
    const Parameter shown = shownParameter(parameter);
    const SliderScale scale(shown);
    auto* slider = new GestureSlider(m_workspace, toQt(parameter.name), [this, &parameter, scale](int position) {
        emit edited(parameter.name, scale.valueAt(position));
    });
    auto* field = new ValueEdit(m_workspace, toQt(parameter.name), [this, shown](const std::string& text) {
        emit edited(shown.name, shown.checked(text));
    });
    slider->setToolTip(plainToolTip(toQt(parameter.help)));
    field->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    field->setAlignment(Qt::AlignRight);
    m_grid->setColumnStretch(1, 1);
    m_grid->addWidget(slider, row, 1);
    m_grid->addWidget(field, row, 2);
    return [=, this, isWhole = parameter.type == Parameter::Type::Integer](const std::string& value) {
        slider->showPosition(scale.positionOf(parseReal(value).value_or(0)), scale.lastPosition());
        field->showValue(toQt(value));
        // A count that is cut short would read as another.
        const int digits = isWhole ? std::max(static_cast<int>(value.size()), 7) : 7;
        const int width = fontMetrics().horizontalAdvance(QString(digits, u'0')) + 10;
        m_grid->setColumnMinimumWidth(2, std::max(m_grid->columnMinimumWidth(2), width));
    };
}

ParameterForm::Display ParameterForm::addChoice(const Parameter& parameter, int row)
{
    QComboBox* box =
        choiceBox(toQt(parameter.name), toQt(parameter.help), {parameter.choices.begin(), parameter.choices.end()});
    connect(box, &QComboBox::activated, this,
            [this, &parameter](int choice) { emit edited(parameter.name, parameter.choices[choice]); });
    m_grid->addWidget(box, row, 1, 1, 2);
    return [box](const std::string& value) { box->setCurrentText(toQt(value)); };
}

ParameterForm::Display ParameterForm::addText(const Parameter& parameter, int row)
{
    const bool isFile = parameter.type == Parameter::Type::File;
    auto* field = new ValueEdit(m_workspace, toQt(parameter.name),
                                [this, &parameter](const std::string& text) { emit edited(parameter.name, text); });
    m_grid->addWidget(field, row, 1, 1, isFile ? 1 : 2);
    if (isFile) {
        QToolButton* browse = textButton(tr("Browse…"), toQt(parameter.help));
        m_grid->addWidget(browse, row, 2);
        connect(browse, &QToolButton::clicked, this, [this, &parameter] {
            auto* dialog = new QFileDialog(this);
            dialog->setAttribute(Qt::WA_DeleteOnClose);
            dialog->setFileMode(QFileDialog::ExistingFile);
            connect(dialog, &QFileDialog::fileSelected, this,
                    [this, &parameter](const QString& path) { emit edited(parameter.name, toPath(path)); });
            dialog->open();
        });
    }
    return [field, isFile](const std::string& value) {
        field->showValue(toQt(value));
        // The end of a path tells more than its start.
        if (isFile && !field->hasFocus()) {
            field->end(false);
        }
    };
}

void ParameterForm::showSettings(const Settings& settings)
{
    const Arguments arguments(m_parameters, settings);
    for (int row = 0; const Parameter& parameter : m_parameters) {
        m_displays[row](arguments.has(parameter.name) ? shownSetting(parameter, arguments.text(parameter.name))
                                                      : std::string());
        for (int column = 0; column < m_grid->columnCount(); ++column) {
            if (const QLayoutItem* item = m_grid->itemAtPosition(row, column); item != nullptr) {
                item->widget()->setVisible(applies(parameter, m_parameters, settings));
            }
        }
        ++row;
    }
}

} // namespace tenscope::ui
