#include "ui/panels/GeneratorPanel.h"

#include "ui/figure/QtText.h"
#include "ui/panels/ParameterForm.h"
#include "ui/panels/ValueEdit.h"
#include "ui/panels/Widgets.h"

#include <QFormLayout>
#include <QPushButton>

namespace tenscope::ui {

GeneratorPanel::GeneratorPanel(Workspace& workspace, QWidget* parent)
    : QWidget(parent), m_workspace(workspace), m_column(new QVBoxLayout(this)), m_help(plainLabel({}, "faint")),
      m_shape(new ValueEdit(
          workspace, tr("shape"),
          [this](const std::string& text) { edit([&](GeneratorSource& made) { made.shape = Shape::parse(text); }); })),
      m_seed(new ValueEdit(
          workspace, tr("seed"),
          [this](const std::string& text) { edit([&](GeneratorSource& made) { made.seed = parseSeed(text); }); })),
      m_reset(new QPushButton(tr("Reset parameters")))
{
    m_help->setWordWrap(true);
    m_shape->setToolTip(tr("The sizes of the modes, such as 20x20x43"));
    m_reset->setFocusPolicy(Qt::TabFocus);
    QToolButton* nextSeed = glyphButton(Glyph::Dice, tr("Next seed"));
    auto* seedRow = new QHBoxLayout;
    seedRow->addWidget(m_seed);
    seedRow->addWidget(nextSeed);
    auto* form = new QFormLayout;
    form->setHorizontalSpacing(26);
    form->addRow(tr("shape"), m_shape);
    form->addRow(tr("seed"), seedRow);

    m_column->setContentsMargins(12, 10, 12, 8);
    m_column->setSpacing(6);
    m_column->addWidget(m_help);
    m_column->addLayout(form);
    m_column->addWidget(m_reset, 0, Qt::AlignRight);
    m_column->addStretch();

    connect(nextSeed, &QToolButton::clicked, this, [this] { edit([](GeneratorSource& made) { ++made.seed; }); });
    connect(m_reset, &QPushButton::clicked, this,
            [this] { edit([](GeneratorSource& made) { made.settings.clear(); }); });
    connect(&workspace, &Workspace::recipeChanged, this, &GeneratorPanel::refresh);
}

const GeneratorSource* GeneratorPanel::source() const
{
    return m_workspace.current() != nullptr ? m_workspace.current()->recipe().input.generator() : nullptr;
}

void GeneratorPanel::edit(const std::function<void(GeneratorSource&)>& change)
{
    if (source() != nullptr) {
        GeneratorSource changed = *source();
        change(changed);
        m_workspace.current()->setGenerator(changed);
    }
}

void GeneratorPanel::refresh()
{
    if (source() == nullptr) {
        return;
    }
    if (const Generator* generator = &findRow(generators(), source()->name, "generator"); generator != m_generator) {
        m_generator = generator;
        m_help->setText(toQt(generator->help));
        delete m_parameters;
        m_parameters = new ParameterForm(m_workspace, generator->parameters);
        m_column->insertWidget(m_column->indexOf(m_reset), m_parameters);
        connect(m_parameters, &ParameterForm::edited, this, [this](const std::string& name, const std::string& value) {
            edit([&](GeneratorSource& made) { made.settings[name] = value; });
        });
    }
    m_shape->showValue(toQt(source()->shape.toString(" × ")));
    m_seed->showValue(QString::number(source()->seed));
    m_parameters->showSettings(source()->settings);
    m_reset->setEnabled(!source()->settings.empty());
}

} // namespace tenscope::ui
