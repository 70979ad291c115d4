#include "ui/widgets/OptionControls.h"

#include "ui/figure/QtText.h"
#include "ui/widgets/ValueEdit.h"
#include "ui/widgets/Widgets.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>

namespace tenscope::ui {
namespace {

void showChoice(QComboBox& box, const Option& option, const Option::Shown& shown)
{
    const auto& choices = option.value.choices;
    box.setCurrentIndex(static_cast<int>(std::ranges::find(choices, option.text(shown.recipe)) - choices.begin()));
    if (option.control.automatic != nullptr && shown.frame != nullptr) {
        const std::string_view chosen = box.currentIndex() == 0 ? option.control.automatic(shown) : "";
        box.setItemText(0, chosen.empty() ? QObject::tr("auto") : QObject::tr("auto (%1)").arg(toQt(chosen)));
    }
}

} // namespace

OptionControls::OptionControls(Option::Place place, Workspace& workspace, QObject* parent) : QObject(parent)
{
    const auto recipeOf = [](const Document& document) { return Recipe{document.loadedInput(), document.view()}; };
    makeControls(optionsAt(place), &workspace, [&workspace, recipeOf](const Option& option, const std::string& text) {
        Document& document = *workspace.current();
        document.setView(option.edited({recipeOf(document), document.loaded(), document.frame().get()}, text).view);
    });
    const auto follow = [this, &workspace, recipeOf] {
        if (const Document* document = workspace.current()) {
            show({recipeOf(*document), document->loaded(), document->frame().get()});
        }
    };
    connect(&workspace.shown(), &DocumentSignals::recipeChanged, this, follow);
    connect(&workspace.shown(), &DocumentSignals::frameChanged, this, follow);
    QMetaObject::invokeMethod(this, follow, Qt::QueuedConnection);
}

OptionControls::OptionControls(std::span<const Option* const> options, QObject* parent) : QObject(parent)
{
    makeControls(options, nullptr,
                 [this](const Option& option, const std::string& text) { emit edited(option, text); });
}

void OptionControls::makeControls(std::span<const Option* const> options, Workspace* workspace, const Edit& edit)
{
    for (const Option* row : options) {
        const Option& option = *row;
        const QString label = toQt(option.control.label);
        const QString help = toQt(option.help);
        const auto& texts = option.control.texts;
        const auto apply = [&option, edit](std::string_view text) { edit(option, std::string(text)); };
        if (option.value.type == Option::Type::Choice) {
            QComboBox* box = choiceBox(label, help, texts.empty() ? option.value.choices : texts);
            for (int place = 0; const std::string_view tip : option.control.tips) {
                box->setItemData(place++, plainToolTip(toQt(tip)), Qt::ToolTipRole);
            }
            box->setMaxVisibleItems(box->count());
            connect(box, &QComboBox::activated, this,
                    [&option, apply](int place) { apply(option.value.choices[place]); });
            m_controls.emplace_back(&option, box);
        } else if (option.value.type == Option::Type::Switch) {
            QCheckBox* box = checkBox(label, help);
            connect(box, &QCheckBox::clicked, this, [apply](bool isOn) { apply(nameOf(kYesOrNo, isOn)); });
            m_controls.emplace_back(&option, box);
        } else {
            QLineEdit* field = workspace != nullptr ? new ValueEdit(*workspace, label, apply) : new QLineEdit;
            field->setObjectName(label);
            field->setAccessibleName(label);
            field->setToolTip(plainToolTip(help));
            field->setPlaceholderText(texts.empty() ? QString() : toQt(texts.front()));
            if (workspace == nullptr) {
                connect(field, &QLineEdit::textEdited, this,
                        [apply](const QString& text) { apply(text.toStdString()); });
            }
            m_controls.emplace_back(&option, field);
        }
    }
}

void OptionControls::addTo(QFormLayout* form)
{
    m_form = form;
    for (const auto& [option, control] : m_controls) {
        form->addRow(option->value.type == Option::Type::Switch ? QString() : toQt(option->control.label), control);
    }
}

void OptionControls::addTo(QHBoxLayout* row)
{
    for (const auto& [option, control] : m_controls) {
        if (option->value.type == Option::Type::Text) {
            row->addWidget(plainLabel(toQt(option->control.label)));
            control->setFixedWidth(54);
        }
        row->addWidget(control);
    }
}

QWidget* OptionControls::controlFor(std::string_view key) const
{
    return std::ranges::find(m_controls, key, [](const auto& control) { return control.first->key; })->second;
}

void OptionControls::show(const Option::Shown& shown)
{
    for (const auto& [option, control] : m_controls) {
        const bool applies = option->control.applies == nullptr || option->control.applies(shown);
        if (m_form != nullptr && m_form->indexOf(control) >= 0) {
            m_form->setRowVisible(control, applies);
        } else if (control->parentWidget() != nullptr && control->isHidden() == applies) {
            control->setVisible(applies);
        }
        if (auto* box = qobject_cast<QComboBox*>(control)) {
            showChoice(*box, *option, shown);
        } else if (auto* toggle = qobject_cast<QCheckBox*>(control)) {
            toggle->setChecked(option->text(shown.recipe) == nameOf(kYesOrNo, true));
        } else if (auto* value = qobject_cast<ValueEdit*>(control)) {
            value->showValue(toQt(option->text(shown.recipe)));
        } else if (auto* field = qobject_cast<QLineEdit*>(control); !field->isModified()) {
            field->setText(toQt(option->text(shown.recipe)));
        }
    }
}

} // namespace tenscope::ui
