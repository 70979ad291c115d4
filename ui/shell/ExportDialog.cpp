#include "ui/shell/ExportDialog.h"

#include "core/base/Text.h"
#include "ui/figure/QtText.h"
#include "ui/figure/export/Picture.h"
#include "ui/shell/Dialogs.h"
#include "ui/widgets/OptionControls.h"
#include "ui/widgets/Widgets.h"
#include "ui/workspace/Workspace.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPainter>
#include <QPushButton>

namespace tenscope::ui {

ExportDialog::ExportDialog(QWidget* window, Workspace& workspace)
    : QDialog(window), m_workspace(workspace), m_draft(workspace), m_ownPresets{m_draft.asOnScreen()},
      m_preview(plainLabel({}, "preview")), m_caption(plainLabel({}, "faint"))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Export Picture"));
    resize(QSize(1120, 680).boundedTo(window->size() * 0.92));
    if (const FigureOptions& own = m_draft.wanted().recipe.figure; own != FigureOptions()) {
        m_ownPresets.push_back(own);
    }
    m_preview->setObjectName(tr("Preview"));
    m_preview->setAlignment(Qt::AlignCenter);
    m_preview->setWordWrap(true);
    m_preview->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_preview->setMinimumSize(320, 240);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    m_save = buttons->addButton(tr("Save As…"), QDialogButtonBox::AcceptRole);
    m_save->setObjectName(m_save->text());
    m_save->setDefault(true);

    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(16, 16, 16, 14);
    grid->setHorizontalSpacing(18);
    grid->setColumnStretch(0, 1);
    grid->addWidget(m_preview, 0, 0);
    grid->addLayout(makeForm(), 0, 1);
    grid->addWidget(m_caption, 1, 0);
    grid->addWidget(buttons, 1, 1);
    m_preset->setCurrentIndex(static_cast<int>(m_ownPresets.size()) - 1);
    showOptions(m_ownPresets.back());

    connect(&m_draft, &FigureDraft::previewed, this, &ExportDialog::showPreview);
    connect(&m_draft, &FigureDraft::failed, this, &ExportDialog::showTrouble);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(buttons, &QDialogButtonBox::accepted, this, &ExportDialog::askForName);
}

QLayout* ExportDialog::makeForm()
{
    m_form = new QFormLayout;
    m_form->setHorizontalSpacing(10);
    m_form->setVerticalSpacing(7);
    m_preset = choiceBox(tr("preset"), tr("What the figure is for"), {"As on screen"});
    if (m_ownPresets.size() > 1) {
        m_preset->addItem(tr("As in its recipe"));
    }
    for (const FigurePreset& preset : figurePresets()) {
        m_preset->addItem(toQt(preset.help));
    }
    m_form->addRow(tr("preset"), m_preset);
    m_size = addField(tr("size"), tr("1024x768 or 3.3x2.5in"),
                      tr("Width by height: in pixels, or in inches like 3.3x2.5in"));
    m_dpi = addField(tr("dpi"), tr("none"), tr("Pixels per inch on paper"));
    const Saver::Export& wanted = m_draft.wanted();
    m_controls = new OptionControls(Option::Place::Export, this);
    m_controls->addTo(m_form);
    static_cast<QLineEdit*>(m_controls->controlFor("/figure/title"))->setPlaceholderText(titleOf(wanted.recipe));
    m_overlays = addSwitch(tr("overlays"), tr("Those that are on screen"));

    m_allSlices = addSwitch(tr("a file for each slice"), tr("Numbered, and all on one color scale"));
    m_recipe = addSwitch(tr("carry the recipe"),
                         tr("A PNG or SVG then opens in Tenscope as this view. It names the source's path."));
    m_overlays->setChecked(true);
    m_recipe->setChecked(true);

    m_form->setRowVisible(m_overlays, m_draft.hasOverlays());

    m_form->setRowVisible(m_allSlices,
                          wanted.loaded.tensor->order() > 2 && wanted.recipe.view.arrangement.kind().isOnePlot);
    connect(m_preset, &QComboBox::activated, this, &ExportDialog::applyPreset);
    connect(m_controls, &OptionControls::edited, this, [this](const Option& option, const std::string& text) {
        m_chosen = option.edited({m_chosen, m_draft.wanted().loaded}, text);
        m_controls->show({m_chosen, m_draft.wanted().loaded});
        redraw();
    });
    return m_form;
}

QLineEdit* ExportDialog::addField(const QString& name, const QString& hint, const QString& help)
{
    auto* field = new QLineEdit;
    field->setObjectName(name);
    field->setAccessibleName(name);
    field->setPlaceholderText(hint);
    field->setToolTip(help);
    m_form->addRow(name, field);
    connect(field, &QLineEdit::textEdited, this, &ExportDialog::redraw);
    return field;
}

QCheckBox* ExportDialog::addSwitch(const QString& text, const QString& help)
{
    QCheckBox* box = checkBox(text, help);
    m_form->addRow(QString(), box);
    connect(box, &QCheckBox::clicked, this, &ExportDialog::redraw);
    return box;
}

void ExportDialog::applyPreset(int preset)
{
    FigureOptions figure = m_draft.wanted().recipe.figure;
    if (preset < std::ssize(m_ownPresets)) {
        // What was typed stays.
        const FigureOptions typed = std::exchange(figure, m_ownPresets[preset]);
        std::tie(figure.title, figure.modeNames) = std::tie(typed.title, typed.modeNames);
    } else {
        figurePresets()[preset - m_ownPresets.size()].apply(figure);
    }
    showOptions(figure);
    redraw();
}

void ExportDialog::showOptions(const FigureOptions& figure)
{
    m_chosen = m_draft.wanted().recipe;
    m_chosen.figure = figure;
    m_chosen.figure.bare = figure.bare && m_chosen.view.arrangement.kind().isOnePlot;
    m_size->setText(toQt(figure.sizeText()));
    m_dpi->setText(figure.dpi > 0 ? toQt(formatExact(figure.dpi)) : QString());
    m_controls->show({m_chosen, m_draft.wanted().loaded});
}

FigureOptions ExportDialog::chosen() const
{
    FigureOptions figure = m_chosen.figure;
    if (m_size->isModified() || m_dpi->isModified()) {
        figure.dpi =
            m_dpi->text().isEmpty() ? 0 : atPlace("dpi", [&] { return parseDpi(m_dpi->text().toStdString()); });
        figure.setSize(m_size->text().toStdString());
    }

    return figure;
}

void ExportDialog::resizeEvent(QResizeEvent* /*event*/)
{
    redraw();
}

void ExportDialog::redraw()
{
    try {
        m_draft.change(chosen(), m_overlays->isChecked(),
                       m_preview->size().shrunkBy({10, 10, 10, 10}) * devicePixelRatioF());
        m_save->setEnabled(true);
    } catch (const Error& error) {
        m_workspace.jobs().stop({&m_draft, Lane::Purpose::Panel});
        showTrouble(toQt(error.what()));
    }
}

void ExportDialog::showPreview(const QImage& preview)
{
    QPixmap checks(16, 16);
    checks.fill(Qt::white);
    QPainter(&checks).fillRect(0, 0, 8, 8, QColor(0xe6e6e6));
    QPainter(&checks).fillRect(8, 8, 8, 8, QColor(0xe6e6e6));
    QPixmap shown(preview.size());
    QPainter(&shown).drawTiledPixmap(shown.rect(), checks);
    QPainter(&shown).drawImage(0, 0, preview);
    shown.setDevicePixelRatio(devicePixelRatioF());
    m_preview->setPixmap(shown);
    const FigureOptions& figure = m_draft.wanted().recipe.figure;
    m_caption->setText(tr("%1 × %2 pixels. The file's name picks PNG, SVG, PDF or another type.")
                           .arg(figure.size.width)
                           .arg(figure.size.height));
}

void ExportDialog::showTrouble(const QString& message)
{
    m_preview->setText(message);
    m_caption->clear();
    m_save->setEnabled(m_draft.wanted().loaded.report.streamed);
}

void ExportDialog::askForName()
{
    Saver::Export wanted = m_draft.wanted();
    wanted.files = {m_recipe->isChecked(), m_allSlices->isChecked()};
    // It stays, with its options, behind a choice of name that may be called off.
    askToSaveFigure(this, m_workspace, wanted, [this] { accept(); });
}

} // namespace tenscope::ui
