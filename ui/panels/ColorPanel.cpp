#include "ui/panels/ColorPanel.h"

#include "core/render/view/ViewEdits.h"
#include "ui/figure/QtText.h"
#include "ui/widgets/ValueEdit.h"
#include "ui/widgets/Widgets.h"

#include <QFormLayout>
#include <QLabel>

#include <bit>
#include <utility>

namespace tenscope::ui {

ColorPanel::ColorPanel(Workspace& workspace, QWidget* parent)
    : QWidget(parent), m_workspace(workspace), m_form(new QFormLayout(this))
{
    m_form->setContentsMargins(12, 10, 12, 12);
    m_form->setHorizontalSpacing(10);
    m_form->setVerticalSpacing(4);
    m_form->addRow(plainLabel(tr("Color"), "heading"));
    m_show = addChoice(
        tr("show"), tr("The share of a bin's cells that are stored, their number, whether any are, or their values"),
        namesOf(kShows),
        [](ColorOptions& colors, int row) { // A range of values means nothing for densities, nor the reverse.
            colors.range =
                std::exchange(colors.show, kShows[row].value) == kShows[row].value ? colors.range : std::nullopt;
        });
    m_part = addChoice(tr("part"), tr("What is shown of complex values"), namesOf(kParts),
                       [](ColorOptions& colors, int row) { colors.part = kParts[row].value; });
    m_reduce = addChoice(tr("reduce"), tr("How the values in one bin become one number"), namesOf(kReductions),
                         [](ColorOptions& colors, int row) { colors.reduce = kReductions[row].value; });
    m_scale = addChoice(tr("scale"), tr("How numbers are spread over the colors"), namesOf(kScales),
                        [](ColorOptions& colors, int row) { colors.scale = kScales[row].value; });
    m_range = new ValueEdit(workspace, tr("range"), [this](const std::string& text) {
        const bool automatic = trimmed(text).empty() || lowercased(trimmed(text)) == "auto";
        edit([&](ColorOptions& colors) {
            colors.range = automatic ? std::nullopt : std::optional(ValueRange::parse(text));
            // Zooming must not switch to another quantity under the range.
            if (const FramePtr& frame = m_workspace.current()->frame();
                !automatic && frame && colors.show == Show::Auto) {
                colors.show = frame->grid.quantity().show;
                colors.reduce = colors.show == Show::Value ? frame->grid.quantity().reduce : colors.reduce;
            }
        });
    });
    m_range->setPlaceholderText(tr("low:high"));
    m_range->setToolTip(tr("The numbers at the two ends of the color bar, such as 0:2.5"));
    m_lock = glyphButton(Glyph::Lock, tr("Lock the range, across slices and tensors"));
    m_lock->setCheckable(true);
    connect(m_lock, &QToolButton::clicked, &workspace, &Workspace::setColorLocked);
    auto* rangeRow = new QHBoxLayout;
    rangeRow->setSpacing(2);
    rangeRow->addWidget(m_range);
    rangeRow->addWidget(m_lock);
    m_form->addRow(tr("range"), rangeRow);
    m_map = addChoice(tr("colors"), tr("The color map"), namesOf(colorMaps()),
                      [](ColorOptions& colors, int row) { colors.colorMap = colorMaps()[row].name; });
    m_bins = addChoice(tr("bins"), tr("The least size of a bin on screen"), {"1 pixel", "2 pixels", "4 pixels"},
                       [](ColorOptions& colors, int row) { colors.binPixels = 1 << row; });
    m_profiles =
        choiceBox(tr("profiles"), tr("Whether the profiles and the modes' histograms count entries or sum values"),
                  namesOf(kWeights));
    m_form->addRow(m_profiles->objectName(), m_profiles);
    connect(m_profiles, &QComboBox::activated, this, [this](int row) {
        View view = m_workspace.current()->view();
        view.arrangement.weight = kWeights[row].value;
        m_workspace.current()->setView(view);
    });
    addKernelOverlayRows();
    connect(&workspace, &Workspace::recipeChanged, this, &ColorPanel::refresh);
    connect(&workspace, &Workspace::frameChanged, this, &ColorPanel::refresh);
}

QComboBox* ColorPanel::addChoice(const QString& name, const QString& help, const std::vector<std::string_view>& items,
                                 std::function<void(ColorOptions&, int)> apply)
{
    QComboBox* box = choiceBox(name, help, items);
    connect(box, &QComboBox::activated, this,
            [this, apply = std::move(apply)](int row) { edit([&](ColorOptions& colors) { apply(colors, row); }); });
    m_form->addRow(name, box);
    return box;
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
    View view = withLayout(m_workspace.current()->view(), Layout::Single);
    view.kernelOverlay = KernelOverlay::parse(text);
    m_workspace.current()->setView(view);
}

void ColorPanel::edit(const std::function<void(ColorOptions&)>& change)
{
    View view = m_workspace.current()->view();
    change(view.colors);
    m_workspace.current()->setView(view);
}

void ColorPanel::refresh()
{
    if (m_workspace.current() == nullptr) {
        return;
    }
    const LoadedTensor& loaded = m_workspace.current()->loaded();
    const View view = m_workspace.current()->view();
    const ColorOptions& colors = view.colors;
    m_form->setRowVisible(m_part, loaded.tensor->info().kind == ValueKind::Complex || colors.part != Part::Auto);
    m_part->setCurrentIndex(static_cast<int>(colors.part));
    m_profiles->setCurrentIndex(static_cast<int>(view.arrangement.weight));
    m_lock->setChecked(m_workspace.isColorLocked());
    m_show->setCurrentIndex(static_cast<int>(colors.show));
    m_reduce->setCurrentIndex(static_cast<int>(colors.reduce));
    m_scale->setCurrentIndex(static_cast<int>(colors.scale));
    m_map->setCurrentText(toQt(colors.colorMap));
    m_bins->setCurrentIndex(std::countr_zero(static_cast<unsigned>(colors.binPixels)));
    m_range->showValue(colors.range ? toQt(formatExact(colors.range->low) + ":" + formatExact(colors.range->high))
                                    : QString());
    const bool sides = !loaded.compared || view.compare.show == CompareOptions::Show::SideBySide;
    const bool kinds = !sides && !view.compare.showsErrors();
    m_show->setEnabled(sides);
    m_reduce->setEnabled(!kinds && (!sides || colors.show == Show::Auto || colors.show == Show::Value));
    for (QWidget* control : std::initializer_list<QWidget*>{m_scale, m_range}) {
        control->setEnabled(!kinds && (!sides || colors.show != Show::Pattern));
    }
    m_map->setEnabled(!kinds);
    m_kernelOverlay->setEnabled(!loaded.stream);
    m_kernelOverlay->setCurrentIndex(static_cast<int>(view.kernelOverlay.kind));
    m_kernelOverlaySize->showValue(toQt(view.kernelOverlay.argument()));
    m_form->setRowVisible(m_kernelOverlaySize, view.kernelOverlay.kind != KernelOverlay::Kind::None);
    static_cast<QLabel*>(m_form->labelForField(m_kernelOverlaySize))
        ->setText(QStringList{{}, tr("size"), tr("rule"), tr("parts"), tr("parts")}[m_kernelOverlay->currentIndex()]);

    const Frame* frame = m_workspace.current()->frame().get();
    if (frame == nullptr) {
        return;
    }
    const Quantity& quantity = frame->grid.quantity();
    const auto explainAuto = [](QComboBox* box, bool applies, std::string_view chosen) {
        box->setItemText(0, applies && box->currentIndex() == 0 ? tr("auto (%1)").arg(toQt(chosen)) : tr("auto"));
    };
    explainAuto(m_show, true, nameOf(kShows, quantity.show));
    explainAuto(m_reduce, quantity.show == Show::Value && !quantity.cellByCell, nameOf(kReductions, quantity.reduce));
    explainAuto(m_part, true, nameOf(kParts, quantity.part));
    explainAuto(m_profiles, true, loaded.compared ? "differ" : (summedPart(view, loaded) ? "sum" : "entries"));
    explainAuto(m_scale, true, nameOf(kScales, frame->scale.logarithmic ? Scale::Log : Scale::Linear));
}

} // namespace tenscope::ui
