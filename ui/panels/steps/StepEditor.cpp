#include "ui/panels/steps/StepEditor.h"

#include "core/ops/StepText.h"
#include "ui/figure/QtText.h"
#include "ui/panels/steps/StepForm.h"
#include "ui/widgets/Widgets.h"

#include <QGridLayout>
#include <QLineEdit>
#include <QPushButton>

namespace tenscope::ui {

StepEditor* StepEditor::openAbove(QWidget* anchor, Workspace& workspace, std::optional<std::size_t> place)
{
    auto* editor = new StepEditor(workspace, place);
    editor->showBeside(anchor, anchor->rect(), Qt::TopEdge);
    return editor;
}

StepEditor::StepEditor(Workspace& workspace, std::optional<std::size_t> place)
    : m_workspace(workspace), m_place(place), m_column(new QVBoxLayout(this)),
      m_title(plainLabel(tr("Add a step"), "heading")), m_help(wrappedLabel({}, "faint")), m_text(new QLineEdit)
{
    setAccessibleName(m_title->text());
    setMinimumWidth(430);
    setFocusProxy(m_text);
    m_text->setObjectName(tr("Step"));
    m_text->setAccessibleName(tr("The step as text"));
    m_text->setPlaceholderText(tr("Or type one, such as reduce sum 1"));
    m_help->setAlignment(Qt::AlignTop);
    m_help->setFixedHeight((2 * fontMetrics().lineSpacing()) + 4);
    m_column->setContentsMargins(14, 10, 14, 12);
    m_column->addWidget(m_title);
    m_column->addWidget(m_help);
    m_column->addLayout(makeButtons());
    explain({});
    if (!place) {
        showPage(makeCatalog());
    } else {
        const std::string shown = shownStep(workspace.current()->recipe().input.steps.at(*place));
        m_workspace.messages().attempt([&] {
            const StepText parsed(shown);
            choose(parsed.step(), parsed.arguments());
        });
        m_text->setText(toQt(shown));
        m_text->selectAll();
    }
    connect(m_text, &QLineEdit::returnPressed, this, &StepEditor::apply);
    connect(m_text, &QLineEdit::textEdited, this, [this](const QString& typed) {
        // A form would no longer say what the text does.
        if (qobject_cast<StepForm*>(m_page) != nullptr) {
            m_page->setEnabled(false);
        }
        explain(typed);
    });
    connect(&workspace, &Workspace::currentChanged, this, &QWidget::close);
    connect(&workspace.shown(), &DocumentSignals::inputChanged, this,
            [this, steps = workspace.current()->recipe().input.steps] {
                if (m_workspace.current() == nullptr || m_workspace.current()->recipe().input.steps != steps) {
                    close();
                }
            });
}

QWidget* StepEditor::makeCatalog()
{
    auto* catalog = new QWidget;
    auto* grid = new QGridLayout(catalog);
    grid->setContentsMargins(0, 0, 0, 4);
    grid->setHorizontalSpacing(20);
    grid->setVerticalSpacing(0);
    int column = -1;
    int row = 0;
    for (std::string_view group; const Step& step : steps()) {
        if (std::exchange(group, step.group) != step.group) {
            grid->addWidget(plainLabel(toQt(group), "faint"), row = 0, ++column);
        }
        QPushButton* link = linkButton(toQt(step.title), toQt(step.usage()) + u'\n' + toQt(step.help));
        grid->addWidget(link, ++row, column);
        connect(link, &QPushButton::clicked, this, [this, &step] {
            choose(step);
            if (step.arguments.empty()) {
                apply();
            }
        });
    }
    return catalog;
}

QLayout* StepEditor::makeButtons()
{
    auto* grid = new QGridLayout;
    grid->setColumnStretch(3, 1);
    grid->addWidget(m_text, 0, 0, 1, 4);
    const auto add = [&](const QString& text, const QString& help, int row, int column,
                         const std::function<void()>& run) {
        QToolButton* button = textButton(text, help);
        grid->addWidget(button, row, column);
        connect(button, &QToolButton::clicked, this, run);
    };
    add(m_place ? tr("Apply") : tr("Add"), tr("Or press Return"), 0, 4, [this] { apply(); });
    if (const auto place = m_place) {
        Document* document = m_workspace.current();
        if (*place > 0) {
            add(tr("Earlier"), tr("Apply this step before the one on its left. Steps can also be dragged."), 1, 0,
                [=] { document->moveStep(*place, *place - 1); });
        }
        if (*place + 1 < document->recipe().input.steps.size()) {
            add(tr("Later"), tr("Apply this step after the one on its right. Steps can also be dragged."), 1, 1,
                [=] { document->moveStep(*place, *place + 1); });
        }
        add(tr("Remove"), tr("Take this step out"), 1, 2, [=] { document->replaceStep(*place, {}); });
    }
    return grid;
}

void StepEditor::showPage(QWidget* page)
{
    if (QWidget* old = std::exchange(m_page, page)) {
        old->hide();
        old->deleteLater();
    }
    m_column->insertWidget(1, page);
    page->show();
}

void StepEditor::choose(const Step& step, const std::vector<std::string>& arguments)
{
    auto* form =
        new StepForm(step, m_place ? nullptr : &m_workspace.current()->loaded().own().tensor->info(), arguments);
    m_text->setFocus();
    showPage(form);
    m_title->setText(toQt(step.title));
    m_help->setText(toQt(step.help));
    m_text->setText(form->text());
    form->focusFirstField();
    connect(form, &StepForm::edited, this, [this, form] { m_text->setText(form->text()); });
    connect(form, &StepForm::returnPressed, this, &StepEditor::apply);
}

void StepEditor::explain(const QString& typed)
{
    const auto stepFor = [](const std::string& name) {
        const auto exact = std::ranges::find(steps(), name, &Step::name);
        return exact != steps().end()
                   ? exact
                   : std::ranges::find_if(steps(), [&](const Step& known) { return known.name.starts_with(name); });
    };
    const QString simple = typed.simplified().toLower();
    const std::string name = simple.section(u' ', 0, 0).toStdString();
    const auto longer = stepFor(simple.section(u' ', 0, 1).toStdString());
    const auto step = longer != steps().end() ? longer : stepFor(name);
    m_help->setText(name.empty() || step == steps().end()
                        ? tr("Steps change the tensor, one after the other. The file stays as it is.")
                        : toQt(step->usage()) + u'\n' + toQt(step->help));
}

void StepEditor::apply()
{
    Document& document = *m_workspace.current();
    const std::string typed = m_text->text().trimmed().toStdString();
    try {
        if (!m_place && !typed.empty()) {
            document.addStep(storedStep(typed));
        } else if (m_place && typed != shownStep(document.recipe().input.steps.at(*m_place))) {
            document.replaceStep(*m_place, typed.empty() ? typed : storedStep(typed));
        }
        close();
    } catch (const Error& error) {
        m_help->setText(toQt(error.what()));
    }
}

} // namespace tenscope::ui
