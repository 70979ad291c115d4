#include "ui/panels/modes/ModeRow.h"

#include "core/render/view/ViewEdits.h"
#include "core/tensor/Naming.h"
#include "ui/figure/QtText.h"
#include "ui/panels/modes/ModeSlider.h"
#include "ui/widgets/ValueEdit.h"
#include "ui/widgets/Widgets.h"

#include <QHBoxLayout>
#include <QListView>
#include <QStandardItemModel>

namespace tenscope::ui {

ModeRow::ModeRow(Workspace& workspace, SliceStepper& stepper, std::size_t mode)
    : m_workspace(workspace), m_stepper(stepper), m_mode(mode), m_name(plainLabel()),
      m_role(choiceBox(tr("Role of %1").arg(toQt(modeLabel(mode))), tr("What the picture does with this mode"),
                       {"rows", "columns", "slice", "projected", "depth"})),
      m_range(new ValueEdit(workspace, tr("Indices of %1").arg(toQt(modeLabel(mode))),
                            [this](const std::string& text) {
                                if (hasMode()) {
                                    choose({findRange(m_workspace.current()->tensor().info(), m_mode,
                                                      trimmed(text).empty() ? ":" : text)});
                                }
                            })),
      m_size(plainLabel({}, "faint")),
      m_slider(new ModeSlider(workspace, mode, [this](IndexRange range) { choose({range}); })), m_buttons(new QWidget),
      m_fullest(new QToolButton), m_play(glyphButton(Glyph::Play, tr("Play %1").arg(toQt(modeLabel(mode)))))
{
    m_range->setToolTip(tr("One index, a label, or a range such as 10:20"));
    m_range->setAlignment(Qt::AlignRight);
    m_fullest->setText(tr("fullest"));
    m_fullest->setToolTip(tr("Follow the slice that has the most entries, whatever their values"));
    m_fullest->setCheckable(true);
    m_fullest->setAutoRaise(true);
    m_fullest->setFocusPolicy(Qt::TabFocus);

    auto* buttons = new QHBoxLayout(m_buttons);
    buttons->setContentsMargins(0, 0, 0, 0);
    buttons->setSpacing(0);
    for (const Direction direction : {Direction::Backward, Direction::Forward}) {
        const bool forward = direction == Direction::Forward;
        QToolButton* jump =
            glyphButton(forward ? Glyph::Next : Glyph::Previous,
                        (forward ? tr("Next non-empty slice of %1") : tr("Previous non-empty slice of %1"))
                            .arg(toQt(modeLabel(mode))));
        buttons->addWidget(jump);
        connect(jump, &QToolButton::clicked, this, [this, direction] {
            if (hasMode() && m_stepper.takeUp(m_mode)) {
                m_stepper.stepToNonEmpty(direction);
            }
        });
    }
    buttons->addWidget(m_play);
    buttons->addWidget(m_fullest);

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(0, 0, 0, 0);
    row->setSpacing(6);
    for (QWidget* widget : std::initializer_list<QWidget*>{m_name, m_role, m_range, m_size, m_slider, m_buttons}) {
        row->addWidget(widget, widget == m_slider ? 1 : 0);
    }

    connect(m_role, &QComboBox::activated, this, [this](int role) {
        if (!hasMode()) {
            return;
        }
        Document& document = *m_workspace.current();
        m_stepper.prefer(m_mode);
        document.setView(withRole(document.view(), document.tensor().order(), m_mode, static_cast<ModeRole>(role)));
        refreshRole(document.view(), document.tensor().order());
    });
    connect(m_fullest, &QToolButton::clicked, this, [this](bool follow) {
        const Plane* plane = hasMode() ? m_workspace.current()->plane() : nullptr;
        choose(follow || plane == nullptr ? ModeChoice{.fullest = true} : ModeChoice{plane->selection[m_mode]});
    });
    connect(m_play, &QToolButton::clicked, this, [this] {
        if (hasMode()) {
            m_stepper.takeUp(m_mode);
            m_stepper.togglePlaying();
        }
    });
}

bool ModeRow::hasMode() const
{
    return m_workspace.current() != nullptr && m_mode < m_workspace.current()->tensor().order();
}

void ModeRow::choose(ModeChoice choice)
{
    if (!hasMode()) {
        return;
    }
    Document& document = *m_workspace.current();
    m_stepper.prefer(m_mode);
    document.setView(withChoice(document.view(), document.tensor().order(), m_mode, choice));
}

/// All rows take the widest one's widths, so that they line up.
void ModeRow::refreshTexts(const SparseTensor& tensor)
{
    ensurePolished();
    const QFontMetrics metrics = fontMetrics();
    const QString longest = toQt(formatCount(std::ranges::max(tensor.shape().sizes())));
    int nameWidth = 0;
    for (std::size_t mode = 0; mode < tensor.order(); ++mode) {
        nameWidth = std::clamp(metrics.horizontalAdvance(toQt(tensor.modeName(mode))) + 4, nameWidth, 120);
    }
    const int digits = metrics.horizontalAdvance(QString(longest.size(), u'0'));
    m_name->setFixedWidth(nameWidth);
    m_name->setText(metrics.elidedText(toQt(tensor.modeName(m_mode)), Qt::ElideRight, nameWidth));
    m_range->setFixedWidth(std::max((2 * digits) + 14, 62));
    m_size->setFixedWidth(digits + metrics.horizontalAdvance(tr("of %1").arg(QString())) + 2);
    m_size->setText(tr("of %1").arg(toQt(formatCount(tensor.shape()[m_mode]))));
}

void ModeRow::refreshRole(const View& view, std::size_t order)
{
    const Arrangement& arrangement = view.arrangement;
    const bool isDepth = arrangement.hasDepth() && view.depthMode() == m_mode;
    constexpr auto kDepthRow = static_cast<int>(ModeRole::Depth);
    m_role->setItemText(kDepthRow, toQt(arrangement.kind().depthRole));
    m_role->setCurrentIndex(isDepth ? kDepthRow : static_cast<int>(roleOf(view, m_mode)));
    m_role->setVisible(order > 1 && arrangement.kind().hasAxes);
    static_cast<QListView*>(m_role->view())->setRowHidden(kDepthRow, !arrangement.hasDepth());
    for (const ModeRole other : {ModeRole::Slice, ModeRole::Projected, ModeRole::Depth}) {
        static_cast<QStandardItemModel*>(m_role->model())
            ->item(static_cast<int>(other))
            ->setEnabled(other == ModeRole::Depth ? arrangement.hasDepth() : order > 2);
    }
    // An axis has no slices, but keeps the room for their buttons if another mode has them.
    const bool anySlices = order > 2 && arrangement.kind().hasAxes;
    QSizePolicy policy = m_buttons->sizePolicy();
    policy.setRetainSizeWhenHidden(anySlices);
    m_buttons->setSizePolicy(policy);
    m_buttons->setVisible(anySlices && !view.isAxis(m_mode));
}

void ModeRow::refresh(std::shared_ptr<const Profile> histogram)
{
    const Document& document = *m_workspace.current();
    const View view = document.view();
    const ModeChoice choice = view.choice(m_mode);
    if (m_described.lock() != document.loaded().tensor) {
        m_described = document.loaded().tensor;
        refreshTexts(document.tensor());
    }
    refreshRole(view, document.tensor().order());

    // Until the fullest slice is found, the one that was shown last stands in for it.
    const std::uint64_t size = document.tensor().shape()[m_mode];
    IndexRange range{choice.range.begin, std::min(choice.range.end, size)};
    if (choice.fullest) {
        range = document.plane() != nullptr ? document.plane()->selection[m_mode]
                                            : IndexRange::only(std::min<std::uint64_t>(m_slider->value(), size - 1));
    }
    m_range->showValue(toQt(formatRange(range)));
    m_slider->showRange(range, view.isAxis(m_mode) && view.arrangement.kind().hasAxes, std::move(histogram));
    m_fullest->setChecked(choice.fullest);
    m_buttons->setEnabled(!document.loaded().stream);
    if (const bool playing = m_stepper.playingMode() == m_mode; std::exchange(m_playing, playing) != playing) {
        m_play->setIcon(glyphIcon(playing ? Glyph::Pause : Glyph::Play));
    }
}

} // namespace tenscope::ui
