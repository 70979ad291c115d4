#include "ui/canvas/BiasView.h"

#include "ui/figure/QtText.h"
#include "ui/figure/export/Picture.h"
#include "ui/figure/scenes/BiasFigure.h"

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
                m_title = toQt(input.title());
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

Picture BiasView::picture() const
{
    return {surface(), [shown = surface(), report = m_report, title = m_title](QPainter& painter) {
                report.seeds > 0 ? paintBias(painter, shown, report, title) : shown.fill(painter);
            }};
}

} // namespace tenscope::ui
