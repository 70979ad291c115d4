#include "ui/figure/parts/Margins.h"

#include "ui/figure/QtText.h"
#include "ui/figure/parts/Cells.h"
#include "ui/figure/parts/Labels.h"
#include "ui/figure/parts/ProfileFigure.h"

#include <QPainter>

namespace tenscope::ui {
namespace {

QRectF edgePlace(const FigureLayout& layout, bool ofRows)
{
    constexpr qreal kGap = 3;
    constexpr qreal kDepth = PlotTrim::kProfileDepth - kGap;
    const QRectF& plot = layout.plot;
    return ofRows ? QRectF(plot.right() + kGap, plot.top(), kDepth, plot.height())
                  : QRectF(plot.left(), plot.top() - kGap - kDepth, plot.width(), kDepth);
}

ProfileFigure edgeFigure(const FigureLayout& layout, const Frame& frame, bool ofRows)
{
    return {layout.surface, edgePlace(layout, ofRows), ofRows ? Qt::Vertical : Qt::Horizontal,
            frame.edges[ofRows ? 0 : 1], ofRows ? layout.viewport.rows : layout.viewport.columns};
}

} // namespace

void paintEdgeProfiles(QPainter& painter, const FigureLayout& layout, const Frame& frame)
{
    if (frame.edges.empty()) {
        return;
    }
    const ProfileFigure ofRows = edgeFigure(layout, frame, true);
    const ProfileFigure ofColumns = edgeFigure(layout, frame, false);
    ofRows.paint(painter);
    ofColumns.paint(painter);

    // One line explains both profiles and their marks. Each profile's words stand at its end of the line.
    const auto wordsFor = [](const ProfileFigure& figure, const Profile& profile, const QString& unit) {
        const double most = figure.extreme();
        return QStringLiteral("%1 per %2, %3 %4")
            .arg((profile.axis.shift() > 0 ? QObject::tr("mean ") : QString()) + toQt(profile.label()), unit,
                 most < 0 ? QObject::tr("down to") : QObject::tr("up to"),
                 toQt(std::abs(most) < 1e4 ? formatRounded(most, 3) : formatCompact(most, 3)));
    };
    const Surface& surface = layout.surface;
    const QString left = wordsFor(ofColumns, frame.edges[1], QObject::tr("column"));
    const QString right = wordsFor(ofRows, frame.edges[0], QObject::tr("row"));
    const QString marks = ofRows.marksEmpty() || ofColumns.marksEmpty() ? QObject::tr("empty") : QString();
    const qreal marksWidth = marks.isEmpty() ? 0 : surface.widthOf(marks, 10) + 28;
    const QRectF line = layout.trimmedPlot();
    const qreal lack = std::max(surface.widthOf(left + right, 10) + marksWidth + 14 - line.width(), 0.0);
    const qreal start = std::max(line.left() - lack, 2.0);
    const qreal y = line.top() + (PlotTrim::kProfileCaption / 2);
    painter.setFont(surface.font(10));
    painter.setPen(surface.faintInk());
    drawLabel(painter, {start, y}, Qt::AlignLeft | Qt::AlignVCenter, left);
    drawLabel(painter, {start + line.width() + lack, y}, Qt::AlignRight | Qt::AlignVCenter, right);
    if (!marks.isEmpty()) {
        const qreal x = start + surface.widthOf(left, 10) + 14;
        painter.fillRect(QRectF(x, y - 1, 9, 2), surface.alert());
        drawLabel(painter, {x + 13, y}, Qt::AlignLeft | Qt::AlignVCenter, marks);
    }
}

QString describeEdgeAt(const FigureLayout& layout, const Frame& frame, QPointF position)
{
    const Plane& plane = frame.grid.plane();
    for (const bool ofRows : {true, false}) {
        if (frame.edges.empty() || !edgePlace(layout, ofRows).contains(position)) {
            continue;
        }
        if (const auto bin = edgeFigure(layout, frame, ofRows).binNear(ofRows ? position.y() : position.x(), 2)) {
            return toQt(frame.edges[ofRows ? 0 : 1].describe(*bin, frame.tensor->info(),
                                                             ofRows ? plane.rowMode : plane.columnMode));
        }
    }
    return {};
}

void paintOverview(QPainter& painter, const FigureLayout& layout, const Frame& frame)
{
    if (!frame.overview) {
        return;
    }
    const QImage image = imageOf(*frame.overview, layout.surface);
    QRectF place({0, 0}, QSizeF(image.size()) / layout.surface.pixelRatio);
    place.moveBottomLeft(layout.overviewRoom().bottomLeft());
    drawPixels(painter, place, image);
    drawBorder(painter, place, layout.surface.rule());
    const auto pointOf = [&](double row, double column) {
        const Viewport& whole = frame.overview->viewport;
        return place.topLeft() +
               QPointF(whole.columns.shareOf(column) * place.width(), whole.rows.shareOf(row) * place.height());
    };
    const Viewport& shown = layout.viewport;
    const QRectF box =
        QRectF(pointOf(shown.rows.begin, shown.columns.begin), pointOf(shown.rows.end, shown.columns.end))
            .toAlignedRect();
    drawBorder(painter, box.adjusted(-1, -1, 1, 1), layout.surface.accent());
    drawBorder(painter, box.adjusted(-2, -2, 2, 2), layout.surface.accent());
    drawBorder(painter, box, layout.surface.paper());
}

} // namespace tenscope::ui
