#include "ui/panels/ModeRow.h"

#include "core/render/ViewEdits.h"
#include "core/tensor/Naming.h"
#include "ui/figure/QtText.h"
#include "ui/panels/GestureSlider.h"
#include "ui/panels/ValueEdit.h"
#include "ui/panels/Widgets.h"

#include <QHBoxLayout>
#include <QStandardItemModel>

namespace tenscope::ui {
namespace {

/// A slider counts in int, and a mode can be longer; then one step is several indices.
std::uint64_t lastSliderStep(std::uint64_t size)
{
    return std::min<std::uint64_t>(size - 1, 1U << 30U);
}

} // namespace

ModeRow::ModeRow(Workspace& workspace, SliceStepper& stepper, std::size_t mode)
    : m_workspace(workspace), m_stepper(stepper), m_mode(mode), m_name(plainLabel()), m_role(new QComboBox),
      m_range(new ValueEdit(
          workspace, tr("Indices of %1").arg(toQt(modeLabel(mode))),
          [this](const std::string& text) {
              choose({findRange(m_workspace.current()->tensor().info(), m_mode, trimmed(text).empty() ? ":" : text)});
          })),
      m_size(plainLabel({}, "faint")),
      m_slider(new GestureSlider(workspace, tr("Slice of %1").arg(toQt(modeLabel(mode))),
                                 [this](std::uint64_t step) {
                                     choose({IndexRange::only(step * (modeSize() - 1) /
                                                              std::max<std::uint64_t>(lastSliderStep(modeSize()), 1))});
                                 })),
      m_fullest(new QToolButton), m_play(glyphButton(Glyph::Play, tr("Play %1").arg(toQt(modeLabel(mode)))))
{
    m_role->setObjectName(tr("Role of %1").arg(toQt(modeLabel(mode))));
    m_role->setAccessibleName(m_role->objectName());
    m_role->setFocusPolicy(Qt::TabFocus);
    m_role->addItems({tr("rows"), tr("columns"), tr("slice"), tr("projected")});
    m_range->setToolTip(tr("One index, a label, or a range such as 10:20"));
    m_range->setAlignment(Qt::AlignRight);
    m_fullest->setText(tr("fullest"));
    m_fullest->setToolTip(tr("Follow the slice that has the most entries"));
    m_fullest->setCheckable(true);
    m_fullest->setAutoRaise(true);
    m_fullest->setFocusPolicy(Qt::TabFocus);

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(0, 0, 0, 0);
    row->setSpacing(8);
    for (QWidget* widget :
         std::initializer_list<QWidget*>{m_name, m_role, m_range, m_size, m_slider, m_fullest, m_play}) {
        row->addWidget(widget, widget == m_slider ? 1 : 0);
    }
    row->addStretch();

    connect(m_role, &QComboBox::activated, this, [this](int role) {
        Document& document = *m_workspace.current();
        m_stepper.prefer(m_mode);
        document.setView(withRole(document.view(), document.tensor().order(), m_mode, static_cast<ModeRole>(role)));
        refresh();
    });
    connect(m_fullest, &QToolButton::clicked, this, [this](bool follow) {
        const Plane* plane = m_workspace.current()->plane();
        choose(follow || plane == nullptr ? ModeChoice{.fullest = true} : ModeChoice{plane->selection[m_mode]});
        refresh();
    });
    connect(m_play, &QToolButton::clicked, this, [this] {
        m_stepper.prefer(m_mode);
        m_stepper.togglePlaying();
    });
}

std::uint64_t ModeRow::modeSize() const
{
    return m_workspace.current()->tensor().shape()[m_mode];
}

void ModeRow::choose(ModeChoice choice)
{
    Document& document = *m_workspace.current();
    requireRange(document.tensor().shape(), m_mode, choice.range);
    m_stepper.prefer(m_mode);
    document.setView(withChoice(document.view(), document.tensor().order(), m_mode, choice));
}

void ModeRow::refresh()
{
    const Document& document = *m_workspace.current();
    const SparseTensor& tensor = document.tensor();
    const View view = document.view();
    const ModeRole role = roleOf(view, m_mode);
    const ModeChoice choice = view.choice(m_mode);

    // All rows take the widest one's widths, so that they line up.
    const QFontMetrics metrics = fontMetrics();
    const QString longest = toQt(formatCount(std::ranges::max(tensor.shape().sizes())));
    int nameWidth = 0;
    for (std::size_t mode = 0; mode < tensor.order(); ++mode) {
        nameWidth = std::clamp(metrics.horizontalAdvance(toQt(tensor.modeName(mode))) + 4, nameWidth, 140);
    }
    const int digits = metrics.horizontalAdvance(QString(longest.size(), u'0'));
    m_name->setFixedWidth(nameWidth);
    m_name->setText(metrics.elidedText(toQt(tensor.modeName(m_mode)), Qt::ElideRight, nameWidth));
    m_range->setFixedWidth(std::max((2 * digits) + 20, 72));
    m_size->setFixedWidth(digits + metrics.horizontalAdvance(tr("of %1").arg(u' ')));
    m_size->setText(tr("of %1").arg(toQt(formatCount(modeSize()))));

    m_role->setCurrentIndex(static_cast<int>(role));
    for (const ModeRole other : {ModeRole::Slice, ModeRole::Projected}) {
        static_cast<QStandardItemModel*>(m_role->model())
            ->item(static_cast<int>(other))
            ->setEnabled(tensor.order() > 2);
    }
    if (!choice.fullest || document.plane() != nullptr) {
        const IndexRange range = choice.fullest
                                     ? document.plane()->selection[m_mode]
                                     : IndexRange{choice.range.begin, std::min(choice.range.end, modeSize())};
        const std::uint64_t last = lastSliderStep(modeSize());
        m_range->showValue(toQt(formatRange(range)));
        m_slider->showPosition(static_cast<int>(range.begin * last / std::max<std::uint64_t>(modeSize() - 1, 1)),
                               static_cast<int>(last));
    }
    m_fullest->setChecked(choice.fullest);
    m_play->setIcon(glyphIcon(m_stepper.playingMode() == m_mode ? Glyph::Pause : Glyph::Play));
    for (QWidget* widget : std::initializer_list<QWidget*>{m_slider, m_fullest, m_play}) {
        widget->setVisible(role == ModeRole::Slice);
    }
}

} // namespace tenscope::ui
