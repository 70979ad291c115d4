#include "ui/panels/steps/StepForm.h"

#include "core/ops/Labeling.h"
#include "core/ops/StepText.h"
#include "core/tensor/Naming.h"
#include "ui/figure/QtText.h"
#include "ui/widgets/Widgets.h"

#include <QComboBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>

namespace tenscope::ui {

StepForm::StepForm(const Step& step, const TensorInfo* info, const std::vector<std::string>& arguments) : m_step(step)
{
    auto* form = new QFormLayout(this);
    form->setContentsMargins(0, 0, 0, 0);
    for (const Step::Argument& argument : step.arguments) {
        const std::size_t place = m_controls.size();
        const QString given = place < arguments.size() ? toQt(arguments[place]) : QString();
        const QString name = toQt(argument.name).toLower();
        QList<std::pair<QString, QString>> items;
        if (name.contains(u'|')) {
            std::ranges::transform(name.split(u'|'), std::back_inserter(items),
                                   [](const QString& item) { return std::pair(item, item); });
            m_controls.push_back(addList(form, tr("kind"), items, given.toLower()));
        } else if (info != nullptr && argument.type == Step::Argument::Type::Modes && argument.example.empty()) {
            for (std::size_t mode = 0; mode < info->shape.order(); ++mode) {
                items.emplace_back(
                    tr("%1 (%2 long)").arg(toQt(info->modeName(mode)), toQt(formatCount(info->shape[mode]))),
                    toQt(typedMode(*info, mode)));
            }
            // Of two modes, the second starts as another than the first.
            const bool isSecond = place > 0 && step.arguments[0].name == argument.name && given.isEmpty();
            m_controls.push_back(addList(form, name, items, isSecond ? items.value(1).second : given));
        } else {
            m_controls.push_back(addField(form, name, argument, given));
        }
    }
}

QWidget* StepForm::addList(QFormLayout* form, const QString& name, const QList<std::pair<QString, QString>>& items,
                           const QString& chosen)
{
    QComboBox* list = choiceBox(name, toQt(m_step.help), {});
    for (const auto& [title, typed] : items) {
        list->addItem(title, typed);
    }
    list->setCurrentIndex(std::max(list->findData(chosen), 0));
    form->addRow(name, list);
    connect(list, &QComboBox::activated, this, &StepForm::edited);
    return list;
}

QWidget* StepForm::addField(QFormLayout* form, const QString& name, const Step::Argument& argument, const QString& text)
{
    auto* field = new QLineEdit(text);
    field->setObjectName(name);
    field->setAccessibleName(name);
    field->setPlaceholderText(argument.optional ? tr("optional: %1").arg(toQt(argument.example))
                                                : toQt(argument.example));
    connect(field, &QLineEdit::textChanged, this, &StepForm::edited);
    connect(field, &QLineEdit::returnPressed, this, &StepForm::returnPressed);
    auto* row = new QHBoxLayout;
    row->addWidget(field);
    form->addRow(name, row);
    const bool isLabels = argument.type == Step::Argument::Type::Labels;
    if (isLabels || argument.type == Step::Argument::Type::File) {
        QToolButton* browse =
            textButton(tr("File…"), isLabels ? tr("A text file with one label to a line") : tr("A tensor file"));
        row->addWidget(browse);
        connect(browse, &QToolButton::clicked, this, [this, field, isLabels] {
            auto* dialog = new QFileDialog(this);
            dialog->setAttribute(Qt::WA_DeleteOnClose);
            dialog->setFileMode(QFileDialog::ExistingFile);
            connect(dialog, &QFileDialog::fileSelected, field, [field, isLabels](const QString& path) {
                field->setText(isLabels ? toQt(textForLabelFile(path.toStdString())) : path);
            });
            dialog->open();
        });
    }
    return field;
}

QString StepForm::text() const
{
    std::vector<std::string> arguments;
    for (const QWidget* control : m_controls) {
        const auto* list = qobject_cast<const QComboBox*>(control);
        arguments.push_back((list != nullptr ? list->currentData().toString()
                                             : static_cast<const QLineEdit*>(control)->text().trimmed())
                                .toStdString());
    }
    return toQt(StepText(m_step, arguments).toString());
}

void StepForm::focusFirstField()
{
    const QList<QLineEdit*> fields = findChildren<QLineEdit*>();
    const auto empty = std::ranges::find_if(fields, [](const QLineEdit* field) { return field->text().isEmpty(); });
    if (!fields.isEmpty()) {
        (empty != fields.end() ? *empty : fields.last())->setFocus();
    }
}

} // namespace tenscope::ui
