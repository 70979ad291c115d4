#include "ui/panels/lab/TallyTable.h"

#include "ui/figure/QtText.h"
#include "ui/widgets/Widgets.h"

#include <QGridLayout>

namespace tenscope::ui {

TallyTable::TallyTable(Workspace& workspace) : m_workspace(workspace), m_table(new QGridLayout(this))
{
    m_table->setContentsMargins(0, 0, 0, 0);
    m_table->setColumnStretch(0, 1);
    m_table->setVerticalSpacing(4);
    connect(&workspace, &Workspace::currentChanged, this,
            [this] { m_workspace.jobs().stop({this, Lane::Purpose::Panel}); });
    connect(&workspace.shown(), &DocumentSignals::tensorChanged, this, &TallyTable::request);
}

void TallyTable::showEvent(QShowEvent* /*event*/)
{
    request();
}

void TallyTable::request()
{
    const auto trace = isVisible() && m_workspace.current() != nullptr
                           ? m_workspace.current()->loadedInput().source->trace()
                           : nullptr;
    if (trace) {
        const auto count = [this, trace](const JobContext& context) {
            context.deliver([this, tallies = trace->tallies(context)] { showTallies(tallies); });
        };
        m_workspace.jobs().submit({this, Lane::Purpose::Panel},
                                  {tr("Counting"), Job::Earlier::Stop, count, m_workspace.messages().reporter()});
    }
}

void TallyTable::showTallies(const std::vector<Trace::Tally>& tallies)
{
    while (m_table->count() > 0) {
        const std::unique_ptr<QLayoutItem> item(m_table->takeAt(0));
        delete item->widget();
    }
    m_table->addWidget(plainLabel(tr("asked"), "faint"), 0, 1, Qt::AlignRight);
    m_table->addWidget(plainLabel(tr("got"), "faint"), 0, 2, Qt::AlignRight);
    for (int row = 1; const Trace::Tally& tally : tallies) {
        QLabel* achieved = plainLabel(toQt(formatCount(tally.achieved)));
        achieved->setObjectName(toQt(tally.name));
        m_table->addWidget(plainLabel(toQt(tally.name)), row, 0);
        m_table->addWidget(
            plainLabel(tally.requested ? toQt(formatCount(std::llround(*tally.requested))) : QString(), "faint"), row,
            1, Qt::AlignRight);
        m_table->addWidget(achieved, row++, 2, Qt::AlignRight);
    }
}

} // namespace tenscope::ui
