#include "ui/panels/modes/ModeRow.h"

#include "core/render/view/ViewEdits.h"
#include "ui/figure/QtText.h"
#include "ui/panels/modes/IndexEdit.h"
#include "ui/panels/modes/ModeMenu.h"
#include "ui/panels/modes/ModeSlider.h"
#include "ui/widgets/Widgets.h"

#include <QHBoxLayout>

namespace tenscope::ui {

ModeRow::ModeRow(Workspace& workspace, SliceStepper& stepper, std::size_t mode)
    : m_workspace(workspace), m_stepper(stepper), m_mode(mode),
      m_button(textButton(tr("Menu of %1").arg(toQt(modeLabel(mode))),
                          tr("Choose this mode's role, or rename, label, fold, sort or sum it"))),
      m_indices(new IndexEdit(workspace, mode, [this](IndexRange range) { choose({range}); })),
      m_slider(new ModeSlider(workspace, mode, [this](IndexRange range) { choose({range}); })),
      m_previous(makeJump(Direction::Backward)),
      m_play(glyphButton(Glyph::Play, tr("Play the slices of %1").arg(toQt(modeLabel(mode))))),
      m_next(makeJump(Direction::Forward)),
      m_fullest(
          glyphButton(Glyph::Peak, tr("Follow the slice of %1 that has the most entries").arg(toQt(modeLabel(mode)))))
{
    auto* menu = new ModeMenu(workspace, stepper, mode, m_button);
    m_button->setMenu(menu);
    m_button->setPopupMode(QToolButton::InstantPopup);
    m_button->setProperty("role", QStringLiteral("menu"));
    m_fullest->setCheckable(true);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(0, 0, 0, 0);
    row->setSpacing(2);
    for (QWidget* widget :
         std::initializer_list<QWidget*>{m_button, m_indices, m_slider, m_previous, m_play, m_next, m_fullest}) {
        row->addWidget(widget);
    }

    connect(menu, &ModeMenu::indicesRequested, this, [this] {
        m_isOpened = true;
        showWhatApplies();
        m_indices->offerLabels();
    });
    // Qt does not tell a button that the pointer has left it while its menu was open.
    connect(menu, &QMenu::aboutToHide, m_button, [this] { m_button->setAttribute(Qt::WA_UnderMouse, false); });
    connect(m_slider, &ModeSlider::letGo, this, &ModeRow::showWhatApplies);
    connect(&workspace, &Workspace::currentChanged, this, [this] { m_isOpened = false; });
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

QToolButton* ModeRow::makeJump(Direction direction)
{
    const bool forward = direction == Direction::Forward;
    QToolButton* jump = glyphButton(forward ? Glyph::Next : Glyph::Previous,
                                    (forward ? tr("Next non-empty slice of %1") : tr("Previous non-empty slice of %1"))
                                        .arg(toQt(modeLabel(m_mode))));
    connect(jump, &QToolButton::clicked, this, [this, direction] {
        if (hasMode() && m_stepper.takeUp(m_mode)) {
            m_stepper.stepToNonEmpty(direction);
        }
    });
    return jump;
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

// Nothing comes or goes during a drag, or the slider would move under the pointer.
void ModeRow::showWhatApplies()
{
    if (!hasMode() || m_slider->isHeld()) {
        return;
    }
    const Document& document = *m_workspace.current();
    const View view = document.view();
    const LayoutKind& kind = view.arrangement.kind();
    const bool isAxis = kind.hasAxes && view.isAxis(m_mode);
    const IndexRange range = view.choice(m_mode).range;
    const bool showsIndices = !isAxis || m_isOpened || range.begin > 0 || range.end < document.tensor().shape()[m_mode];
    const bool hasSlices = kind.hasAxes && !isAxis && !document.loaded().stream;
    m_indices->setVisible(showsIndices);
    m_slider->setVisible(showsIndices);
    setSizePolicy(showsIndices ? QSizePolicy::Expanding : QSizePolicy::Fixed, QSizePolicy::Preferred);
    m_play->setVisible(hasSlices);
    for (QWidget* button : {m_previous, m_next, m_fullest}) {
        button->setVisible(hasSlices && view.choice(m_mode).isSlice());
    }

    const bool isDepth = view.arrangement.hasDepth() && view.depthMode() == m_mode;
    const QString role =
        isAxis ? (m_mode == view.rowMode ? tr("rows") : tr("columns")) : toQt(isDepth ? kind.depthRole : "");
    const QString name = fontMetrics()
                             .elidedText(toQt(document.tensor().modeName(m_mode)), Qt::ElideRight, 110)
                             .replace(u'&', QStringLiteral("&&"));
    m_button->setText(role.isEmpty() ? name : role + QStringLiteral(": ") + name);
}

void ModeRow::refresh(std::shared_ptr<const Profile> histogram)
{
    const Document& document = *m_workspace.current();
    const View view = document.view();
    const ModeChoice choice = view.choice(m_mode);
    if (std::exchange(m_described, document.loaded().tensor).lock() != document.loaded().tensor) {
        m_indices->fitTo(document.tensor().info());
    }
    showWhatApplies();

    // Until the fullest slice is found, the one that was shown last stands in for it.
    const std::uint64_t size = document.tensor().shape()[m_mode];
    IndexRange range{choice.range.begin, std::min(choice.range.end, size)};
    if (choice.fullest) {
        range = document.plane() != nullptr ? document.plane()->selection[m_mode]
                                            : IndexRange::only(std::min<std::uint64_t>(m_slider->value(), size - 1));
    }
    m_indices->showRange(document.tensor().info(), range);
    m_slider->showRange(range, view.isAxis(m_mode) && view.arrangement.kind().hasAxes, std::move(histogram));
    m_fullest->setChecked(choice.fullest);
    if (const bool playing = m_stepper.playingMode() == m_mode; std::exchange(m_playing, playing) != playing) {
        m_play->setIcon(glyphIcon(playing ? Glyph::Pause : Glyph::Play));
    }
}

} // namespace tenscope::ui
