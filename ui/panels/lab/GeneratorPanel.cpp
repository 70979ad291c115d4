#include "ui/panels/lab/GeneratorPanel.h"

#include "core/recipe/Recipe.h"
#include "core/source/CommandTemplate.h"
#include "ui/figure/QtText.h"
#include "ui/panels/lab/ParameterForm.h"
#include "ui/panels/lab/ShapeEditor.h"
#include "ui/panels/lab/TallyTable.h"
#include "ui/widgets/ValueEdit.h"
#include "ui/widgets/Widgets.h"

#include <QGridLayout>

#include <utility>

namespace tenscope::ui {
namespace {

/// Empty where the generator refuses the request, which the message bar then explains, or cannot tell.
QString expectationOf(const Source& source)
{
    try {
        const auto estimate = source->estimate();
        if (!estimate || estimate->isRough) {
            return {};
        }
        const double expected = QString::number(estimate->entries, 'g', 3).toDouble();
        return GeneratorPanel::tr("About %1 entries expected")
            .arg(toQt(expected < 1e15 ? formatCount(std::llround(expected)) : formatRounded(expected, 3)));
    } catch (const Error&) {
        return {};
    }
}

/// The settings, and an entry count that follows from them, so that its slider starts from there.
Settings withImpliedCount(const Source& source)
{
    Tuning tuning = source.tuning();
    const auto count = std::ranges::find(tuning.parameters, "nnz", &Parameter::name);
    try {
        if (const auto estimate = source->estimate();
            estimate && count != tuning.parameters.end() && count->rival.empty()) {
            tuning.settings.try_emplace(count->name, count->checked(formatExact(estimate->entries)));
        }
    } catch (const Error&) {
        return tuning.settings;
    }
    return tuning.settings;
}

/// Its table then stands here, since it has no Trace tab.
bool hasOnlyTallies(const Source& source)
{
    try {
        return !source->hasTrace() && source->trace() != nullptr;
    } catch (const Error&) {
        return false;
    }
}

} // namespace

GeneratorPanel::GeneratorPanel(Workspace& workspace, QWidget* parent)
    : QWidget(parent), m_workspace(workspace), m_column(new QVBoxLayout(this)), m_help(plainLabel({}, "faint")),
      m_shape(new ShapeEditor(workspace)), m_expected(plainLabel({}, "faint")), m_explanation(wrappedLabel({}, "faint"))
{
    m_explanation->setObjectName(QStringLiteral("explanation"));
    m_help->setWordWrap(true);
    m_expected->setObjectName(QStringLiteral("expected"));
    m_column->setContentsMargins(12, 10, 12, 8);
    m_column->setSpacing(6);
    for (QWidget* part :
         std::initializer_list<QWidget*>{m_help, m_shape, makeCommandForm(), makeSeedForm(), m_expected}) {
        m_column->addWidget(part);
    }
    m_tallies = new TallyTable(workspace);
    m_column->addWidget(m_tallies);
    m_column->addWidget(m_explanation);
    m_column->addStretch();
    connect(&workspace.shown(), &DocumentSignals::inputChanged, this, &GeneratorPanel::refresh);
}

QWidget* GeneratorPanel::makeCommandForm()
{
    m_command = new ValueEdit(m_workspace, tr("command"), [this](const std::string& text) {
        CommandSource changed = *source()->command();
        const CommandTemplate before(std::exchange(changed.command, text));
        const CommandTemplate after(text);
        // A setting stays only if its place in the command is as it was.
        std::erase_if(changed.settings, [&](const auto& setting) {
            return std::ranges::count(after.parameters(), findRow(before.parameters(), setting.first, "parameter")) ==
                   0;
        });
        const std::string shape = changed.typedShape();
        setSource(changed.withTypedShape(changed.shape || changed.shapeWouldFollow(shape) ? shape : ""));
    });
    m_bounds = new ValueEdit(m_workspace, tr("output shape"),
                             [this](const std::string& text) { setSource(source()->command()->withTypedShape(text)); });
    m_bounds->setPlaceholderText(tr("as in the output"));
    m_bounds->setToolTip(tr("The shape that the command should fill, like 24 × 24, or n × n to follow the slider n. "
                            "Without it, an unused last index goes unseen."));
    auto* form = new QWidget;
    QGridLayout* grid = formGrid(form);
    grid->addWidget(m_command, 0, 0, 1, 2);
    m_boundsName = plainLabel(tr("shape"));
    grid->addWidget(m_boundsName, 1, 0);
    grid->addWidget(m_bounds, 1, 1);
    return form;
}

QWidget* GeneratorPanel::makeSeedForm()
{
    m_seed = new ValueEdit(m_workspace, tr("seed"),
                           [this](const std::string& text) { setSource(source().withSeed(parseSeed(text))); });
    QToolButton* next = textButton(tr("Next"), tr("The next seed (N)"));
    connect(next, &QToolButton::clicked, this, [this] { setSource(source().withSeed(source().tuning().seed + 1)); });
    auto* form = new QWidget;
    QGridLayout* grid = formGrid(form);
    grid->addWidget(plainLabel(tr("seed")), 0, 0);
    grid->addWidget(m_seed, 0, 1);
    grid->addWidget(next, 0, 2);
    return form;
}

void GeneratorPanel::rebuildForm(const Input& input)
{
    // This may run inside a signal of one of their own controls.
    for (QWidget* old : std::initializer_list<QWidget*>{m_parameters, m_buttons}) {
        if (old != nullptr) {
            old->hide();
            old->deleteLater();
        }
    }
    m_parameters = new ParameterForm(m_workspace, input.source.tuning().parameters);
    connect(m_parameters, &ParameterForm::edited, this,
            [this](const std::string& name, const std::string& value) { setSource(source().withValue(name, value)); });
    connect(m_parameters, &ParameterForm::explained, m_explanation, &QLabel::setText);
    m_explanation->setText(m_parameters->parameters().empty() ? QString()
                                                              : tr("Point at a parameter to read what it does."));
    m_column->insertWidget(m_column->indexOf(m_expected), m_parameters);

    m_buttons = new QWidget;
    auto* row = new QHBoxLayout(m_buttons);
    row->setContentsMargins(0, 0, 0, 0);
    const auto addButton = [&](const QString& text, const QString& help, const std::function<void()>& run) {
        QToolButton* button = textButton(text, help);
        connect(button, &QToolButton::clicked, this, run);
        row->addWidget(button);
    };
    addButton(tr("Defaults"), tr("Reset the parameters, but for files"), [this] {
        Tuning tuning = source().tuning();
        std::erase_if(tuning.settings, [&](const auto& setting) {
            return findRow(tuning.parameters, setting.first, "parameter").type != Parameter::Type::File;
        });
        setSource(source().withSettings(tuning.settings));
    });
    for (const Tuning tuning = input.source.tuning(); const Generator::Preset& preset : tuning.presets) {
        addButton(toQt(preset.name), tr("Set the parameters of this preset"),
                  [this, preset] { setSource(source().withSettings(preset.settings)); });
    }
    row->addStretch();
    addButton(tr("Pin"), tr("Keep a copy of this result in a tab of its own, to compare later ones with (P)"),
              [this] { m_workspace.pin(); });
    m_column->insertWidget(m_column->indexOf(m_expected) + 1, m_buttons);
}

void GeneratorPanel::refresh()
{
    if (m_workspace.current() == nullptr || !source().isTunable()) {
        return;
    }
    const Input& input = m_workspace.current()->recipe().input;
    const bool renumbered = std::exchange(m_numbering, userNumbering()) != userNumbering();
    const Tuning tuning = source().tuning();
    if (m_parameters == nullptr || renumbered || m_parameters->parameters() != tuning.parameters) {
        rebuildForm(input);
    }
    m_parameters->showSettings(withImpliedCount(source()));
    m_seed->showValue(QString::number(tuning.seed));
    m_help->setText(toQt(tuning.help));
    m_expected->setText(tuning.shape ? expectationOf(source()) : QString());
    m_shape->setVisible(tuning.shape.has_value());
    m_tallies->setVisible(hasOnlyTallies(source()));
    if (tuning.shape) {
        m_shape->showShape(*tuning.shape);
    }
    m_command->parentWidget()->setVisible(source()->command() != nullptr);
    if (const CommandSource* command = source()->command()) {
        showCommand(*command);
    }
}

void GeneratorPanel::showCommand(const CommandSource& run)
{
    if (m_workspace.current()->isPinned()) {
        m_help->setText(tr("A pinned result. A change, Bias or Sweep runs the script as it is now."));
    } else {
        m_help->setText(run.script() ? tr("Your command. It runs again when its script is saved.")
                                     : tr("Your command"));
    }
    m_command->showValue(toQt(run.command));
    m_command->setToolTip(plainToolTip(tr("%1\nin %2").arg(toQt(run.command), fromPath(run.directory))));
    m_bounds->showValue(toQt(run.typedShape(" × ")));
    // A command that is told its shape has the shape editor.
    const bool hasEditor = source().tuning().shape.has_value();
    m_bounds->setVisible(!hasEditor);
    m_boundsName->setVisible(!hasEditor);
    m_expected->setText(CommandTemplate(run.command).hasSeed() ? QString() : tr("No {seed} in the command"));
}

} // namespace tenscope::ui
