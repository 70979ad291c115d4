#include "ui/shell/dialogs/ExportDialog.h"

#include "ui/figure/QtText.h"
#include "ui/figure/export/PictureFile.h"
#include "ui/shell/dialogs/Dialogs.h"
#include "ui/shell/dialogs/FigurePreview.h"
#include "ui/widgets/OptionControls.h"
#include "ui/widgets/Widgets.h"

#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QGuiApplication>
#include <QLineEdit>
#include <QProgressBar>
#include <QPushButton>
#include <QStyle>

namespace tenscope::ui {

ExportDialog::ExportDialog(QWidget* window, Workspace& workspace)
    : QDialog(window), m_workspace(workspace), m_draft(workspace), m_ownPresets{m_draft.asOnScreen()},
      m_preview(new FigurePreview(m_draft)), m_status(wrappedLabel({}, "faint")), m_progress(new QProgressBar)
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Export Picture"));
    resize(QSize(1180, 720).boundedTo(window->size() * 0.94));
    if (m_draft.recipe().figure != m_draft.asOnScreen()) {
        m_ownPresets.push_back(m_draft.recipe().figure);
    }
    m_status->setObjectName(tr("Status"));
    m_status->setFixedHeight((3 * fontMetrics().lineSpacing()) + 2);
    m_status->setAlignment(Qt::AlignTop);
    m_progress->setTextVisible(false);
    m_progress->hide();

    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(14, 14, 14, 8);
    grid->setHorizontalSpacing(16);
    grid->setColumnStretch(0, 1);
    grid->setRowStretch(0, 1);
    grid->addWidget(m_preview, 0, 0);
    grid->addWidget(makeForm(), 0, 1);
    grid->addWidget(m_status, 1, 0);
    grid->addLayout(makeButtons(), 1, 1);
    m_preset->setCurrentIndex(static_cast<int>(m_ownPresets.size()) - 1);
    showOptions();

    connect(m_preview, &FigurePreview::edited, this, &ExportDialog::redraw);
    connect(m_preview, &FigurePreview::resized, this, &ExportDialog::redraw);
    connect(&m_draft, &FigureDraft::previewed, this, &ExportDialog::showPreview);
    connect(&m_draft, &FigureDraft::previewFailed, this, [this](const QString& message) {
        // The last picture stays, since the fault may lie in one of its texts.
        m_preview->pixmap().isNull() || m_draft.loaded().report.streamed ? m_preview->showMessage(message)
                                                                         : showStatus(message, true);
        m_save->setEnabled(m_draft.loaded().report.streamed);
    });
    connect(&m_draft, &FigureDraft::saved, this, &QDialog::accept);
    connect(&m_draft, &FigureDraft::savingFailed, this, [this](const QString& message) {
        m_progress->hide();
        m_save->setEnabled(true);
        showStatus(message, true);
    });
    connect(&workspace.jobs(), &JobRunner::activityChanged, this, [this] {
        const auto activity = m_workspace.jobs().activity();
        m_progress->setValue(activity ? qRound(100 * activity->share.value_or(0)) : 0);
    });
}

void ExportDialog::done(int result)
{
    m_workspace.jobs().stop({&m_draft, Lane::Purpose::Save});
    m_draft.keepOptions();
    QDialog::done(result);
}

QLayout* ExportDialog::makeButtons()
{
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QPushButton* copy = buttons->addButton(tr("Copy as Command"), QDialogButtonBox::ActionRole);
    copy->setToolTip(tr("Put the command line that makes this figure on the clipboard"));
    m_save = buttons->addButton(tr("Save As…"), QDialogButtonBox::AcceptRole);
    m_save->setDefault(true);
    for (QPushButton* button : {copy, m_save}) {
        button->setObjectName(button->text());
    }
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(buttons, &QDialogButtonBox::accepted, this, [this] {
        askToSaveFigure(this, m_workspace, m_draft, [self = QPointer(this)](const QString& path) {
            if (self != nullptr) {
                self->save(path);
            }
        });
    });
    connect(copy, &QPushButton::clicked, this, [this] {
        try {
            QGuiApplication::clipboard()->setText(m_draft.command());
            showStatus(tr("Copied: %1").arg(m_draft.command().simplified()), false);
        } catch (const Error& error) {
            showStatus(toQt(error.what()), true);
        }
    });
    auto* column = new QVBoxLayout;
    column->addWidget(m_progress);
    column->addWidget(buttons);
    return column;
}

QWidget* ExportDialog::makeForm()
{
    m_form = new QFormLayout(new QWidget);
    m_form->setContentsMargins(0, 0, 4, 0);
    m_form->setHorizontalSpacing(10);
    m_form->setVerticalSpacing(5);
    addSeriesRows();
    m_preset = choiceBox(tr("preset"), tr("A size and a style for what the figure is for"), {"As on screen"});
    if (m_ownPresets.size() > 1) {
        m_preset->addItem(tr("As it was last set"));
    }
    for (const FigurePreset& preset : figurePresets()) {
        m_preset->addItem(toQt(preset.help));
    }
    m_form->addRow(tr("preset"), m_preset);
    m_size = addField(tr("size"), tr("1024x768 or 3.3x2.5in"),
                      tr("Width by height: in pixels, or in inches like 3.3x2.5in"));
    m_dpi = addField(tr("dpi"), tr("none"), tr("Pixels per inch on paper"));

    std::vector options = optionsAt(Option::Place::Export);
    options.insert(options.begin(), {&optionFor("/view/aspect"), &optionFor("/view/profiles")});
    m_controls = new OptionControls(options, this);
    m_controls->addTo(m_form);
    addSwitch(tr("overlays"), tr("The blocks, groups or traces that are on screen"), m_draft.choices().withOverlays,
              m_draft.hasOverlays());
    addSwitch(tr("carry the recipe"),
              tr("A PNG or SVG then opens in Tenscope as this view. It names the source's path."),
              m_draft.choices().carriesRecipe, m_draft.canCarryRecipe());

    connect(m_preset, &QComboBox::activated, this, &ExportDialog::applyPreset);
    for (QLineEdit* field : {m_size, m_dpi}) {
        connect(field, &QLineEdit::textEdited, this, [this] { change(m_size, [this] { applySize(); }); });
    }
    for (OptionControls* controls : {m_controls, m_animation}) {
        connect(controls, &OptionControls::edited, this,
                [this, controls](const Option& option, const std::string& text) {
                    change(controls->controlFor(option.key),
                           [&] { atPlace(option.control.label, [&] { m_draft.set(option, text); }); });
                });
    }
    return scrolling(m_form->parentWidget());
}

void ExportDialog::addSeriesRows()
{
    ExportChoices& choices = m_draft.choices();
    QComboBox* output =
        choiceBox(tr("export"), tr("The slices of an animation or of numbered files share one color scale"),
                  {"This picture", "An animation of the slices", "A file for each slice"});
    output->setCurrentIndex(static_cast<int>(choices.output));
    m_along = choiceBox(tr("along"), tr("The mode whose slices are drawn"), {});
    for (const std::size_t mode : m_draft.modesToPlay()) {
        m_along->addItem(toQt(m_draft.loaded().tensor->modeName(mode)), QVariant::fromValue(mode));
        m_along->setCurrentIndex(mode == m_draft.playedMode() ? m_along->count() - 1 : m_along->currentIndex());
    }
    m_form->addRow(output->objectName(), output);
    m_form->setRowVisible(output, m_along->count() > 0);
    m_form->addRow(m_along->objectName(), m_along);
    m_range = addField(tr("slices"), tr("all that are selected; or like 1:24"),
                       tr("A range of that mode's indices or labels"));
    m_range->setText(toQt(choices.range));
    m_animation = new OptionControls(optionsAt(Option::Place::Animation), this);
    m_animation->addTo(m_form);

    connect(output, &QComboBox::activated, this, [this, output, &choices](int row) {
        change(output, [&] { choices.output = static_cast<ExportChoices::Output>(row); });
    });
    connect(m_along, &QComboBox::activated, this, [this, &choices] {
        change(m_along, [&] { choices.along = m_along->currentData().value<std::size_t>(); });
    });
    connect(m_range, &QLineEdit::textEdited, this,
            [this, &choices](const QString& text) { change(m_range, [&] { choices.range = text.toStdString(); }); });
}

QLineEdit* ExportDialog::addField(const QString& name, const QString& hint, const QString& help)
{
    auto* field = new QLineEdit;
    field->setObjectName(name);
    field->setAccessibleName(name);
    field->setPlaceholderText(hint);
    field->setToolTip(help);
    m_form->addRow(name, field);
    return field;
}

void ExportDialog::addSwitch(const QString& text, const QString& help, bool& choice, bool applies)
{
    QCheckBox* box = checkBox(text, help);
    box->setChecked(choice);
    m_form->addRow(QString(), box);
    m_form->setRowVisible(box, applies);
    connect(box, &QCheckBox::clicked, this, [this, box, &choice](bool isOn) { change(box, [&] { choice = isOn; }); });
}

void ExportDialog::change(const QObject* control, const std::function<void()>& edit)
{
    try {
        edit();
        m_refusals.erase(control);
    } catch (const Error& error) {
        m_refusals[control] = toQt(error.what());
    }
    showOptions();
    redraw();
}

void ExportDialog::applyPreset(int preset)
{
    FigureOptions figure = m_draft.recipe().figure;
    if (preset < std::ssize(m_ownPresets)) {
        // What was typed stays.
        const FigureOptions& own = m_ownPresets[preset];
        std::tie(figure.size, figure.dpi, figure.textScale, figure.keepsSize, figure.paper, figure.heading) =
            std::tie(own.size, own.dpi, own.textScale, own.keepsSize, own.paper, own.heading);
    } else {
        figurePresets()[preset - m_ownPresets.size()].apply(figure);
    }
    m_size->setModified(false);
    m_dpi->setModified(false);
    change(m_size, [&] { m_draft.setFigure(figure); });
}

void ExportDialog::applySize()
{
    FigureOptions figure = m_draft.recipe().figure;
    figure.dpi = m_dpi->text().isEmpty() ? 0 : atPlace("dpi", [&] { return parseDpi(m_dpi->text().toStdString()); });
    figure.setSize(m_size->text().toStdString());
    m_draft.setFigure(figure);
}

void ExportDialog::showOptions()
{
    const FigureOptions& figure = m_draft.recipe().figure;
    if (!m_size->isModified() && !m_dpi->isModified()) {
        m_size->setText(toQt(figure.sizeText()));
        m_dpi->setText(figure.dpi > 0 ? toQt(formatExact(figure.dpi)) : QString());
    }
    m_controls->show({m_draft.recipe(), m_draft.loaded()});
    m_animation->show({m_draft.recipe(), m_draft.loaded()});
    const ExportChoices::Output output = m_draft.choices().output;
    m_form->setRowVisible(m_along, output != ExportChoices::Output::Picture);
    m_form->setRowVisible(m_range, output != ExportChoices::Output::Picture);
    m_form->setRowVisible(m_animation->controlFor("/figure/fps"), output == ExportChoices::Output::Animation);
}

void ExportDialog::redraw()
{
    try {
        if (!m_refusals.empty()) {
            throw UsageError(m_refusals.begin()->second.toStdString());
        }
        m_draft.preview(m_preview->room());
        m_save->setEnabled(m_progress->isHidden());
    } catch (const Error& error) {
        m_workspace.jobs().stop({&m_draft, Lane::Purpose::Panel});
        m_save->setEnabled(false);
        showStatus(toQt(error.what()), true);
    }
}

void ExportDialog::showPreview(const FigureDraft::Preview& preview)
{
    m_preview->showPreview(preview);
    QString size = tr("%1 × %2 pixels").arg(preview.pixels.width()).arg(preview.pixels.height());
    size += preview.frames > 0
                ? tr(", %1, of which this is the first").arg(toQt(counted(preview.frames, "frame", "frames")))
                : QString();
    QStringList lines{size + (preview.texts.empty() ? tr(".") : tr(". Click a text in the figure to edit it."))};
    for (const Note& note : preview.notes) {
        lines << tr("Note: %1.").arg(toQt(note.text));
    }
    showStatus(lines.join(u'\n'), false);
}

void ExportDialog::showStatus(const QString& text, bool isError)
{
    m_status->setText(text);
    m_status->setToolTip(plainToolTip(text));
    m_status->setProperty("role", isError ? QStringLiteral("error") : QStringLiteral("faint"));
    style()->polish(m_status);
}

void ExportDialog::save(const QString& path)
{
    if (m_draft.choices().output == ExportChoices::Output::Animation && !isAnimationType(typeOf(toPath(path)))) {
        showStatus(tr("The name of an animation must end in .gif or .mp4"), true);
        return;
    }
    m_progress->show();
    m_save->setEnabled(false);
    showStatus(tr("Saving %1… Close cancels it.").arg(path), false);
    m_draft.save(path);
}

} // namespace tenscope::ui
