#include "ui/panels/ColorPanel.h"

#include "core/render/view/ViewEdits.h"
#include "ui/figure/QtText.h"
#include "ui/widgets/OptionControls.h"
#include "ui/widgets/ValueEdit.h"
#include "ui/widgets/Widgets.h"

#include <QCheckBox>
#include <QFormLayout>
#include <QLabel>

#include <utility>

namespace tenscope::ui {

ColorPanel::ColorPanel(Workspace& workspace)
    : m_workspace(workspace), m_form(new QFormLayout(this)),
      m_lock(
          checkBox(tr("lock the range"), tr("Keep this range for all slices, and for each tensor that you switch to")))
{
    setAccessibleName(tr("Colors and overlays"));
    setMinimumWidth(270);
    m_form->setContentsMargins(12, 10, 12, 12);
    m_form->setHorizontalSpacing(10);
    m_form->setVerticalSpacing(4);
    m_form->addRow(plainLabel(tr("Colors"), "heading"));
    auto* colors = new OptionControls(Option::Place::Colors, workspace, this);
    colors->addTo(m_form);
    auto* maps = static_cast<QComboBox*>(colors->controlFor("/view/colormap"));
    maps->setIconSize({44, 12});
    for (int row = 0; const ColorMap& map : colorMaps()) {
        const QImage strip(reinterpret_cast<const uchar*>(colorsOf(map).data()), 256, 1, QImage::Format_RGB32);
        maps->setItemIcon(row++, QPixmap::fromImage(strip.scaled(maps->iconSize() * 2)));
    }
    m_form->addRow(QString(), m_lock);
    m_form->addRow(plainLabel(tr("Plot"), "heading"));
    (new OptionControls(Option::Place::Plot, workspace, this))->addTo(m_form);
    addKernelOverlayRows();
    refresh();

    connect(m_lock, &QCheckBox::clicked, &workspace, &Workspace::setColorLocked);
    connect(&workspace.shown(), &DocumentSignals::recipeChanged, this, &ColorPanel::refresh);
}

void ColorPanel::addKernelOverlayRows()
{
    m_kernelOverlay = choiceBox(
        tr("overlay"), tr("Full and partial blocks, groups that break an N:M rule, or the rows split into parts"),
        {"none", "blocks", "N:M groups", "equal ranges", "equal loads"});
    m_kernelOverlaySize = new ValueEdit(m_workspace, tr("Size of the overlay"), [this](const std::string& text) {
        setKernelOverlay(std::string(kKernelOverlays[m_kernelOverlay->currentIndex()].name) + "=" + text);
    });
    m_kernelOverlaySize->setPlaceholderText(tr("auto"));
    m_form->addRow(m_kernelOverlay->objectName(), m_kernelOverlay);
    m_form->addRow(plainLabel(), m_kernelOverlaySize);
    connect(m_kernelOverlay, &QComboBox::activated, this,
            [this](int row) { setKernelOverlay(std::string(kKernelOverlays[row].name)); });
}

void ColorPanel::setKernelOverlay(const std::string& text)
{
    View view = asSinglePicture(m_workspace.current()->view());
    view.kernelOverlay = KernelOverlay::parse(text);
    m_workspace.current()->setView(view);
}

void ColorPanel::refresh()
{
    if (m_workspace.current() == nullptr) {
        close();
        return;
    }
    const View view = m_workspace.current()->view();
    m_lock->setChecked(m_workspace.isColorLocked());
    m_form->setRowVisible(m_kernelOverlay, !m_workspace.current()->loaded().stream);
    m_kernelOverlay->setCurrentIndex(static_cast<int>(view.kernelOverlay.kind));
    m_kernelOverlaySize->showValue(toQt(view.kernelOverlay.argument()));
    m_form->setRowVisible(m_kernelOverlaySize, view.kernelOverlay.kind != KernelOverlay::Kind::None);
    static_cast<QLabel*>(m_form->labelForField(m_kernelOverlaySize))
        ->setText(QStringList{{}, tr("size"), tr("rule"), tr("parts"), tr("parts")}[m_kernelOverlay->currentIndex()]);
}

} // namespace tenscope::ui
