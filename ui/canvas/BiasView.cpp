#include "ui/canvas/BiasView.h"

#include "ui/figure/export/Picture.h"

#include <QMouseEvent>

#include <utility>

namespace tenscope::ui {

BiasView::BiasView(Workspace& workspace) : StudyView(workspace)
{
    setAccessibleName(tr("Bias"));
    setMouseTracking(true);
}

void BiasView::setSeeds(std::optional<std::size_t> seeds)
{
    m_seeds = seeds;
    requestSoon();
}

void BiasView::setExpected(std::optional<ExpectedCount> expected)
{
    m_expected = expected;
    requestSoon();
}

void BiasView::request()
{
    const Document& document = *workspace().current();
    const Request wanted{{document.loadedInput(), m_seeds, m_expected, {}, document.recipe().reference},
                         document.loaded().tensor};
    if (std::exchange(m_asked, wanted) == wanted) {
        return;
    }
    if (const BiasReport* known = m_finished.find(wanted)) {
        stop();
        show(*known);
        return;
    }
    submit(tr("Running many seeds"), [this, wanted](const JobContext& context) {
        const auto deliver = [&](const BiasReport& report) {
            context.deliver([this, report, wanted] {
                show(report);
                if (report.complete) {
                    m_finished.keep(wanted, report);
                }
            });
        };
        deliver(studyBias(wanted.study, context, deliver));
    });
}

void BiasView::show(const BiasReport& report)
{
    m_report = report;
    m_chosen.reset();
    setAccessibleDescription(toQt(report.text()));
    update();
}

void BiasView::forget()
{
    m_asked.tensor.reset();
    show({});
}

Picture BiasView::picture() const
{
    return {surface(), [paper = surface(), shown = figure(), hasRun = m_report.seeds > 0](QPainter& painter) {
                hasRun ? shown.paint(painter) : paper.fill(painter);
            }};
}

void BiasView::mouseMoveEvent(QMouseEvent* event)
{
    setCursor(m_chosen || figure().findingAt(event->position()) ? Qt::PointingHandCursor : Qt::ArrowCursor);
}

void BiasView::mouseReleaseEvent(QMouseEvent* event)
{
    const auto clicked = figure().findingAt(event->position());
    m_chosen = clicked != m_chosen ? clicked : std::nullopt;
    update();
}

void BiasView::keyPressEvent(QKeyEvent* event)
{
    const std::size_t count = m_report.findings.size() + m_report.intended.size();
    if (count == 0 || (event->key() != Qt::Key_Down && event->key() != Qt::Key_Up)) {
        StudyView::keyPressEvent(event);
        return;
    }
    // After the last finding comes the view of all plots.
    const std::size_t next = (m_chosen.value_or(count) + (event->key() == Qt::Key_Down ? 1 : count)) % (count + 1);
    m_chosen = next < count ? std::optional(next) : std::nullopt;
    update();
}

} // namespace tenscope::ui
