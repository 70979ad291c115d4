#include "ui/figure/Figure.h"

#include "core/render/Readout.h"
#include "ui/figure/Axes.h"
#include "ui/figure/Cells.h"
#include "ui/figure/ColorBar.h"
#include "ui/figure/Labels.h"
#include "ui/figure/QtText.h"

#include <QPainter>

namespace tenscope::ui {
namespace {

/// Flush with the plot where it fits, and moved left where it does not.
void paintHeadingLine(QPainter& painter, const FigureLayout& layout, qreal y, const QString& text)
{
    constexpr qreal kMargin = 8;
    const qreal right = layout.surface.size.width() - kMargin;
    const QFontMetricsF metrics(painter.font());
    const QString shown = metrics.elidedText(text, Qt::ElideMiddle, right - kMargin);
    drawLabel(painter, {std::min(layout.plot.left() - 1, right - metrics.horizontalAdvance(shown)), y},
              Qt::AlignLeft | Qt::AlignBottom, shown);
}

} // namespace

FramePtr frameFor(const Surface& surface, const LoadedTensor& loaded, const Plane& plane, const View& view,
                  const Context& context)
{
    const FigureLayout layout(surface, plane, plane.visible(view.viewport));
    return renderFrame(
        {loaded.tensor, loaded.summary, plane, layout.viewport, view.colors, layout.plotPixels, surface.background},
        context);
}

void paintFigure(QPainter& painter, const FigureLayout& layout, const Frame& frame, const QString& title)
{
    painter.save();
    painter.fillRect(QRectF({0, 0}, layout.surface.size).toAlignedRect(), layout.surface.paper());

    const QString details = toQt(describeFrame(frame));
    painter.setPen(layout.surface.ink());
    painter.setFont(figureFont(14, QFont::DemiBold));
    paintHeadingLine(painter, layout, layout.plot.top() - (details.isEmpty() ? 10 : 27), title);
    painter.setPen(layout.surface.faintInk());
    painter.setFont(figureFont());
    paintHeadingLine(painter, layout, layout.plot.top() - 9, details);

    paintCells(painter, layout, frame);
    paintAxes(painter, layout, frame);
    paintColorBar(painter, layout, frame);
    painter.restore();
}

} // namespace tenscope::ui
