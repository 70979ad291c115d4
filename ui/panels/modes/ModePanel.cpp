#include "ui/panels/modes/ModePanel.h"

#include "ui/panels/modes/ModeRow.h"

#include <QScrollBar>
#include <QVBoxLayout>

namespace tenscope::ui {
namespace {

constexpr int kModeRowSpacing = 1;
constexpr int kModePanelMargin = 5;

} // namespace

ModePanel::ModePanel(Workspace& workspace, SliceStepper& stepper, QWidget* parent)
    : QScrollArea(parent), m_workspace(workspace), m_stepper(stepper), m_histograms(workspace)
{
    setFocusPolicy(Qt::NoFocus);
    setFrameShape(QFrame::NoFrame);
    setWidgetResizable(true);
    auto* content = new QWidget;
    auto* column = new QVBoxLayout(content);
    column->setContentsMargins(14, kModePanelMargin, 10, kModePanelMargin);
    column->setSpacing(kModeRowSpacing);
    setWidget(content);
    connect(&workspace.shown(), &DocumentSignals::tensorChanged, this, &ModePanel::refresh);
    connect(&workspace.shown(), &DocumentSignals::recipeChanged, this, &ModePanel::refresh);
    connect(&workspace.shown(), &DocumentSignals::frameChanged, this, &ModePanel::refresh);
    connect(&m_histograms, &ModeHistograms::changed, this, &ModePanel::refresh);
    connect(&stepper, &SliceStepper::playingChanged, this, &ModePanel::refresh);
    connect(horizontalScrollBar(), &QScrollBar::rangeChanged, this, &ModePanel::refresh, Qt::QueuedConnection);
}

void ModePanel::refresh()
{
    if (m_workspace.current() == nullptr) {
        return;
    }
    const std::size_t order = m_workspace.current()->tensor().order();
    // The names of a row's controls hold its mode's number.
    if (std::exchange(m_numbering, userNumbering()) != userNumbering()) {
        qDeleteAll(std::exchange(m_rows, {}));
    }
    while (m_rows.size() < order) {
        widget()->layout()->addWidget(m_rows.emplace_back(new ModeRow(m_workspace, m_stepper, m_rows.size())));
    }
    for (std::size_t mode = 0; mode < m_rows.size(); ++mode) {
        if (mode < order) {
            m_rows[mode]->refresh(m_histograms.of(mode));
        }
        m_rows[mode]->setVisible(mode < order);
    }
    const int pitch = m_rows.front()->sizeHint().height() + kModeRowSpacing;
    // Half of the sixth row shows, as a hint that there are more.
    const int rows = order > 5 ? pitch * 11 / 2 : pitch * static_cast<int>(order);
    const int bar = horizontalScrollBar()->maximum() > 0 ? horizontalScrollBar()->sizeHint().height() : 0;
    setFixedHeight(rows - kModeRowSpacing + (2 * kModePanelMargin) + contentsMargins().top() + bar);
}

} // namespace tenscope::ui
