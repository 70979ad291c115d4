#include "ui/panels/analysis/LazyPanel.h"

#include <QEvent>

namespace tenscope::ui {

LazyPanel::LazyPanel(Workspace& workspace, QString activity, Follows follows)
    : m_workspace(workspace), m_activity(std::move(activity)), m_follows(follows)
{
    connect(&workspace, &Workspace::currentChanged, this, [this] {
        m_workspace.jobs().stop({this, Lane::Purpose::Panel});
        m_tensor.reset();
        showMessage({});
    });
    connect(&workspace.shown(), &DocumentSignals::recipeChanged, this, &LazyPanel::requestIfVisible);
}

bool LazyPanel::event(QEvent* event)
{
    if (event->type() == QEvent::Show) {
        requestIfVisible();
    } else if (event->type() == QEvent::Hide && m_workspace.jobs().isBusy({this, Lane::Purpose::Panel})) {
        m_workspace.jobs().stop({this, Lane::Purpose::Panel});
        m_tensor.reset();
    }
    return QWidget::event(event);
}

void LazyPanel::requestIfVisible()
{
    const Document* document = m_workspace.current();
    if (!isVisible() || document == nullptr) {
        return;
    }
    const LoadedTensor& loaded = document->loaded().own();
    const View shown = document->ownView();
    View view = m_follows == Follows::Selection ? View{shown.rowMode, shown.columnMode, shown.choices} : View();
    view.arrangement.layout = shown.arrangement.kind().hasAxes ? View().arrangement.layout : shown.arrangement.layout;
    const TensorPtr reference = document->loaded().compared ? document->loaded().compared->b : nullptr;

    if (m_tensor.lock() == loaded.tensor && m_view == view && m_reference == reference.get()) {
        return;
    }
    m_reference = reference.get();
    m_tensor = loaded.tensor;
    m_view = view;
    if (loaded.report.streamed) {
        m_workspace.jobs().stop({this, Lane::Purpose::Panel});
        showMessage(tr("This needs the entries in memory. Zoom in, and load a region."));
        return;
    }
    // A small tensor's answer follows at once. For a large one, the old answer must not pass for the new.
    constexpr std::size_t kLarge = 1'000'000;
    const bool large = loaded.tensor->nnz() > kLarge;
    if (large) {
        showMessage(m_activity + u'…');
    }
    const auto giveUp = [this](const QString& message) { showMessage(message); };
    m_workspace.jobs().submit({this, Lane::Purpose::Panel},
                              {m_activity, large ? Job::Earlier::Stop : Job::Earlier::Finish,
                               [answering = prepare({loaded, view, reference})](const JobContext& context) {
                                   context.deliver(answering(context));
                               },
                               giveUp,
                               [this, giveUp] {
                                   m_tensor.reset();
                                   giveUp(tr("Cancelled"));
                               }});
}

} // namespace tenscope::ui
