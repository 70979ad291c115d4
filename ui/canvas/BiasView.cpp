#include "ui/canvas/BiasView.h"

#include "ui/figure/BiasFigure.h"
#include "ui/figure/Picture.h"

#include <utility>

namespace tenscope::ui {

BiasView::BiasView(Workspace& workspace) : StudyView(workspace)
{
    setAccessibleName(tr("Bias"));
}

void BiasView::request()
{
    const Document& document = *workspace().current();
    if (std::exchange(m_studied, document.loaded().tensor).lock() == document.loaded().tensor) {
        return;
    }
    submit(tr("Running many seeds"), [this, input = document.loadedInput()](const JobContext& context) {
        const auto show = [&](const BiasReport& report) {
            context.deliver([this, report, input] {
                m_report = report;
                m_title = titleOf(input);
                setAccessibleDescription(
                    QString::fromStdString(report.findings.empty() ? "" : report.findings.front().text));
                update();
            });
        };
        show(studyBias(input, context, show));
    });
}

void BiasView::forget()
{
    m_studied.reset();
    m_report = {};
}

bool BiasView::paintStudy(QPainter& painter) const
{
    if (m_report.seeds > 0) {
        paintBias(painter, surface(), m_report, m_title);
    }
    return m_report.seeds > 0;
}

} // namespace tenscope::ui
