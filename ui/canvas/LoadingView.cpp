#include "ui/canvas/LoadingView.h"

#include "core/render/view/ViewEdits.h"
#include "ui/figure/QtText.h"
#include "ui/figure/parts/Labels.h"
#include "ui/widgets/Widgets.h"

#include <QKeyEvent>
#include <QPainter>

#include <bit>

namespace tenscope::ui {

LoadingView::LoadingView(Workspace& workspace) : m_workspace(workspace)
{
    setAccessibleName(tr("Partial picture"));
    setAttribute(Qt::WA_OpaquePaintEvent);
    setFocusPolicy(Qt::StrongFocus);
    connect(&workspace, &Workspace::readInPart, this, &LoadingView::draw);
    connect(&workspace, &Workspace::firstLoadEnded, this, [this](const Document* document) {
        if (document == m_source) {
            m_source = nullptr;
            m_putAside = false;
            forget();
        }
    });
}

void LoadingView::forget()
{
    m_workspace.jobs().stop({this, Lane::Purpose::Frame});
    m_picture = {};
    emit wantedChanged(false);
}

void LoadingView::draw(const Document* document, const LoadedTensor& partial)
{
    m_source = m_source != nullptr ? m_source : document;
    if (document != m_source || m_putAside) {
        return;
    }
    const Surface surface = surfaceOf(*parentWidget());
    View view = asSinglePicture(fittedTo(document->recipe().view, partial.tensor->shape()));
    view.viewport.reset();
    const auto side = static_cast<unsigned>(std::max(surface.size.width(), surface.size.height()) * surface.pixelRatio);
    view.colors.binPixels = static_cast<int>(std::bit_ceil((side / kPartialSide) + 1));
    const auto work = [this, surface, partial, view,
                       name = document->recipe().input.name()](const JobContext& context) {
        context.deliver([this, picture = PartialPicture::draw(partial, view, surface, name, context)] {
            if (!std::exchange(m_picture, picture).scene) {
                emit wantedChanged(true);
            }
            update();
        });
    };
    m_workspace.jobs().submit({this, Lane::Purpose::Frame}, {tr("Drawing"), Job::Earlier::Finish, work});
}

void LoadingView::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    const Surface surface = surfaceOf(*this);
    m_picture.paint(painter, surface);
    if (m_picture.scene && m_workspace.current() != nullptr) {
        painter.setFont(surface.font());
        painter.setPen(surface.faintInk());
        drawLabel(painter, {12, height() - 8.0}, Qt::AlignLeft | Qt::AlignBottom,
                  tr("Escape goes back to the open tensors"));
    }
}

void LoadingView::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Escape && m_workspace.current() != nullptr) {
        m_putAside = true;
        forget();
    }
}

} // namespace tenscope::ui
