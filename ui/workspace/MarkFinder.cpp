#include "ui/workspace/MarkFinder.h"

#include "core/render/view/ViewEdits.h"
#include "ui/figure/QtText.h"
#include "ui/workspace/Workspace.h"

namespace tenscope::ui {

MarkFinder::MarkFinder(Workspace& workspace) : m_workspace(workspace)
{
    connect(&workspace.shown(), &DocumentSignals::tensorChanged, this, [this] {
        m_kind.reset();
        m_lastShown.clear();
    });
}

bool MarkFinder::hasMarks(const Document& document)
{
    return document.frame() && !document.loaded().report.streamed &&
           mostUrgentKind(*document.frame(), document.loaded().summary);
}

void MarkFinder::goTo(Direction direction, std::optional<RareKind> kind)
{
    Document* document = m_workspace.current();
    const FramePtr frame = document->frame();
    if (!frame || frame->tensor != document->loaded().tensor) {
        return;
    }
    if (document->loaded().report.streamed) {
        emit m_workspace.messages().mentioned(tr("A streamed file cannot be searched. Zoom in, and load the region."));
        return;
    }
    const auto urgent = mostUrgentKind(*frame, document->loaded().summary);
    // The overlay of groups can be switched on and off while the tensor stays.
    const bool goesOn = m_kind && urgent != RareKind::BrokenGroup && m_kind != RareKind::BrokenGroup;
    const RareKind wanted = kind.value_or((goesOn ? m_kind : urgent).value_or(RareKind::NonFinite));
    if (std::exchange(m_kind, wanted) != wanted) {
        m_lastShown.clear();
    }
    const auto work = [this, frame, wanted, direction, from = m_lastShown](const JobContext& context) {
        context.deliver([this, frame, wanted, next = nextRareMark(*frame, wanted, from, direction, context)] {
            if (!next) {
                emit m_workspace.messages().mentioned(tr("There is no %1").arg(toQt(nounFor(wanted))));
            } else if (m_workspace.current() != nullptr && m_workspace.current()->loaded().tensor == frame->tensor) {
                show(wanted, *next);
            }
        });
    };
    m_workspace.jobs().submit({document, Lane::Purpose::Search},
                              {tr("Searching"), Job::Earlier::Finish, work, m_workspace.messages().reporter()});
}

void MarkFinder::show(RareKind kind, const Selection& cells)
{
    m_lastShown = cells;
    if (kind != RareKind::BrokenGroup && kind != RareKind::Absent) {
        m_workspace.cursor().goTo(cornerOf(cells));
        return;
    }
    // These were found within the selection, which so must stay.
    Document& document = *m_workspace.current();
    View view = asSinglePicture(document.view());
    view.viewport = centeredOn(view, document.tensor().shape(), cornerOf(cells)).viewport;
    document.setView(view);
    emit m_workspace.cursor().wentTo({});
    emit m_workspace.cursor().lit(cells);
}

} // namespace tenscope::ui
