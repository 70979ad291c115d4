#include "ui/panels/ControlStrip.h"

#include "ui/panels/modes/ModeRow.h"
#include "ui/panels/steps/StepsRow.h"
#include "ui/widgets/FlowLayout.h"
#include "ui/widgets/OptionControls.h"
#include "ui/widgets/Widgets.h"

#include <QEvent>
#include <QHBoxLayout>

namespace tenscope::ui {

ControlStrip::ControlStrip(Workspace& workspace, SliceStepper& stepper)
    : m_workspace(workspace), m_stepper(stepper), m_histograms(workspace), m_flow(new FlowLayout(new QWidget, {10, 2})),
      m_paging(makePaging()), m_steps(new StepsRow(workspace))
{
    setFocusPolicy(Qt::NoFocus);
    setFrameShape(QFrame::NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setWidgetResizable(true);
    m_flow->setContentsMargins(8, 2, 8, 2);
    m_flow->addWidget(m_paging);
    m_flow->addWidget(m_steps);
    setWidget(m_flow->parentWidget());

    connect(&workspace.shown(), &DocumentSignals::tensorChanged, this, &ControlStrip::refresh);
    connect(&workspace.shown(), &DocumentSignals::recipeChanged, this, &ControlStrip::refresh);
    connect(&workspace.shown(), &DocumentSignals::frameChanged, this, &ControlStrip::refresh);
    connect(&m_histograms, &ModeHistograms::changed, this, &ControlStrip::refresh);
    connect(&stepper, &SliceStepper::playingChanged, this, &ControlStrip::refresh);
}

QWidget* ControlStrip::makePaging()
{
    auto* paging = new QWidget;
    auto* row = new QHBoxLayout(paging);
    row->setContentsMargins(0, 0, 0, 0);
    row->setSpacing(4);
    (new OptionControls(Option::Place::Pages, m_workspace, this))->addTo(row);
    for (const int pages : {-1, 1}) {
        QToolButton* turn = textButton(pages < 0 ? tr("‹ page") : tr("page ›"),
                                       tr("Or turn the wheel, or press Page Up and Page Down"));
        row->addWidget(turn);
        connect(turn, &QToolButton::clicked, this, [this, pages] { m_workspace.current()->turnPages(pages); });
    }
    return paging;
}

bool ControlStrip::event(QEvent* event)
{
    if (event->type() == QEvent::Resize || event->type() == QEvent::LayoutRequest) {
        // Half of a fourth line shows, as a hint that there are more.
        const int line = fontMetrics().height() + 13;
        const int needed = m_flow->heightForWidth(width());
        setVerticalScrollBarPolicy(needed > (4 * line) - 4 ? Qt::ScrollBarAlwaysOn : Qt::ScrollBarAlwaysOff);
        setFixedHeight(needed > (4 * line) - 4 ? line * 7 / 2 : std::max(needed, line + 2));
    }
    return QScrollArea::event(event);
}

void ControlStrip::refresh()
{
    if (m_workspace.current() == nullptr) {
        return;
    }
    const std::size_t order = m_workspace.current()->tensor().order();
    const View view = m_workspace.current()->view();
    // The names of a row's controls hold its mode's number.
    if (std::exchange(m_numbering, userNumbering()) != userNumbering()) {
        qDeleteAll(std::exchange(m_rows, {}));
    }
    while (m_rows.size() < order) {
        m_flow->addWidget(m_rows.emplace_back(new ModeRow(m_workspace, m_stepper, m_rows.size())));
    }
    for (std::size_t mode = 0; mode < m_rows.size(); ++mode) {
        if (mode < order) {
            m_rows[mode]->refresh(m_histograms.of(mode));
        }
        m_rows[mode]->setVisible(mode < order);
    }
    std::vector<QWidget*> rows(m_rows.begin(), m_rows.end());
    if (view.arrangement.kind().hasAxes && order > 1) {
        rows.insert(rows.begin(), {m_rows[view.rowMode], m_rows[view.columnMode]});
    }
    m_flow->putFirst(rows);
    m_paging->setVisible(view.arrangement.kind().hasPages);
}

} // namespace tenscope::ui
