#include "ui/canvas/StudyView.h"

#include "ui/widgets/Widgets.h"

#include <QEvent>
#include <QPainter>

namespace tenscope::ui {

StudyView::StudyView(Workspace& workspace) : m_workspace(workspace)
{
    setAttribute(Qt::WA_OpaquePaintEvent);
    setFocusPolicy(Qt::ClickFocus);
    connect(&workspace, &Workspace::currentChanged, this, [this] {
        stop();
        forget();
        update();
    });
    m_soon.setSingleShot(true);
    connect(&m_soon, &QTimer::timeout, this, &StudyView::requestIfVisible);
    connect(&workspace.shown(), &DocumentSignals::tensorChanged, this, &StudyView::requestSoon);
}

void StudyView::requestSoon()
{
    m_soon.start();
}

void StudyView::requestIfVisible()
{
    // A change to the recipe is waited for: the study starts when the tensor has followed.
    const Document* document = m_workspace.current();
    if (isVisible() && document != nullptr && suits(*document) && document->loadedInput() == document->recipe().input) {
        request();
    }
}

void StudyView::submit(const QString& label, std::function<void(const JobContext&)> work)
{
    m_workspace.jobs().submit({this, Lane::Purpose::Panel},
                              {label, Job::Earlier::Stop, std::move(work),
                               [this](const QString& message) { fail(message); }, [this] { forget(); }});
}

void StudyView::stop()
{
    m_workspace.jobs().stop({this, Lane::Purpose::Panel});
}

void StudyView::fail(const QString& message)
{
    clearFigure();
    update();
    emit m_workspace.messages().failed(message);
}

Surface StudyView::surface() const
{
    return surfaceOf(*this);
}

bool StudyView::event(QEvent* event)
{
    if (event->type() == QEvent::Show || event->type() == QEvent::Resize || event->type() == QEvent::PaletteChange) {
        requestSoon();
    } else if (event->type() == QEvent::Hide && m_workspace.jobs().isBusy({this, Lane::Purpose::Panel})) {
        stop();
        forget();
    }
    return QWidget::event(event);
}

void StudyView::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    surface().fill(painter);
    picture().paint(painter);
}

} // namespace tenscope::ui
