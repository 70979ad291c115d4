#include "ui/figure/parts/BiasPlots.h"

#include "core/base/Text.h"
#include "core/tensor/Numbering.h"
#include "ui/figure/QtText.h"
#include "ui/figure/parts/Labels.h"
#include "ui/figure/parts/Ticks.h"

#include <QPainter>

namespace tenscope::ui {
namespace {

constexpr qreal kPlotTitleHeight = 20;

void paintCurveAxes(QPainter& painter, const Surface& surface, const QRectF& area, const BiasPlot& plot, double top)
{
    painter.setFont(surface.font(11));
    painter.setPen(surface.faintInk());
    for (const double tick : valueTicks({0, top}, 24 / area.height())) {
        const qreal y = area.bottom() - (area.height() * tick / top);
        painter.fillRect(QRectF(area.left(), y, area.width(), tick == 0 ? 1 : 0.4), surface.rule());
        drawLabel(painter, {area.left() - 6, y}, Qt::AlignRight | Qt::AlignVCenter, toQt(formatCompact(tick, 3)));
    }
    const auto size = static_cast<double>(plot.indices > 0 ? plot.indices : plot.labels.size());
    const std::string widest =
        plot.indices > 0 ? formatCount(plot.indices) : std::ranges::max(plot.labels, {}, &std::string::size);
    const double spacing = (surface.widthOf(toQt(widest), 11) + 18) * size / area.width();
    for (const std::uint64_t place : plot.indices > 0
                                         ? indexTicks({0, size}, spacing)
                                         : steppedTicks({0, size}, static_cast<std::uint64_t>(std::ceil(spacing)), 0)) {
        const QString text = toQt(plot.indices > 0 ? formatCount(toUser(place)) : plot.labels[place]);
        const qreal x = area.left() + (area.width() * (static_cast<double>(place) + 0.5) / size);
        drawLabel(painter, {std::min(x, area.right() + 10 - (surface.widthOf(text, 11) / 2)), area.bottom() + 4},
                  Qt::AlignHCenter | Qt::AlignTop, text);
    }
}

void paintCurves(QPainter& painter, const Surface& surface, const QRectF& area, const BiasPlot& plot)
{
    const auto heightOf = [](const BiasCurve& curve, std::size_t bin, double deviations) {
        return curve.mean[bin] + (curve.deviation.empty() ? 0 : deviations * curve.deviation[bin]);
    };
    double top = 0;
    for (const BiasCurve& curve : plot.curves) {
        for (std::size_t bin = 0; bin < curve.mean.size(); ++bin) {
            top = std::max(top, heightOf(curve, bin, 1));
        }
    }
    top = top > 0 ? top * 1.05 : 1;
    const std::uint64_t size = plot.indices > 0 ? plot.indices : plot.labels.size();
    const auto xOf = [&](std::uint64_t place) {
        return area.left() + (area.width() * static_cast<double>(std::min(place, size)) / static_cast<double>(size));
    };
    QColor mark = surface.alert();
    mark.setAlpha(44);
    for (const IndexRange range : plot.marks) {
        const qreal grown = std::max(4 - (xOf(range.end) - xOf(range.begin)), 0.0) / 2;
        painter.fillRect(
            QRectF(QPointF(xOf(range.begin) - grown, area.top()), QPointF(xOf(range.end) + grown, area.bottom())),
            mark);
    }
    paintCurveAxes(painter, surface, area, plot, top);
    for (std::size_t side = 0; side < plot.curves.size(); ++side) {
        const auto steps = [&, &curve = plot.curves[side]](double deviations) {
            QPolygonF line;
            for (std::size_t bin = 0; bin < curve.mean.size(); ++bin) {
                const qreal y = area.bottom() - (area.height() * std::max(heightOf(curve, bin, deviations), 0.0) / top);
                line << QPointF(xOf(bin * plot.binWidth), y) << QPointF(xOf((bin + 1) * plot.binWidth), y);
            }
            return line;
        };
        QColor color = sideColor(surface, side);
        // A stays visible where B runs over it.
        const QPen line(color, side + 1 < plot.curves.size() ? 3.5 : 1.5);
        QPolygonF band = steps(-1);
        std::ranges::reverse(band);
        color.setAlpha(36);
        painter.setPen(Qt::NoPen);
        painter.setBrush(color);
        painter.drawPolygon(band + steps(1));
        painter.setPen(line);
        painter.drawPolyline(steps(0));
    }
}

/// From the accent at 0 through the paper at 1 to the alert at `most`.
QColor colorOfRatio(const Surface& surface, double ratio, double most)
{
    const double reach = std::min(most - 1, 1.0);
    const auto share =
        static_cast<float>(std::min(ratio < 1 ? (1 - ratio) / reach : std::log(ratio) / std::log(most), 1.0));
    const QColor end = ratio < 1 ? surface.accent() : surface.alert();
    const QColor paper = surface.paper();
    return QColor::fromRgbF(std::lerp(paper.redF(), end.redF(), share), std::lerp(paper.greenF(), end.greenF(), share),
                            std::lerp(paper.blueF(), end.blueF(), share));
}

void paintRatioKey(QPainter& painter, const Surface& surface, const QRectF& bar, double most)
{
    const double least = std::max(2 - most, 0.0);
    QLinearGradient colors(bar.bottomLeft(), bar.topLeft());
    colors.setStops({{0, surface.accent()}, {0.5, surface.paper()}, {1, surface.alert()}});
    painter.fillRect(bar, colors);
    drawBorder(painter, bar, surface.rule());
    for (const auto& [y, ratio] :
         {std::pair{bar.top() + 5, most}, {bar.center().y(), 1.0}, {bar.bottom() - 5, least}}) {
        drawLabel(painter, {bar.right() + 4, y}, Qt::AlignLeft | Qt::AlignVCenter,
                  toQt(formatRounded(ratio, 2)) + u'×');
    }
}

void paintGrids(QPainter& painter, const Surface& surface, const QRectF& room, const BiasPlot& plot)
{
    constexpr qreal kGap = 8;
    const QRectF area = room.marginsRemoved({36, 0, 52, 20});
    const auto count = static_cast<qreal>(plot.grids.size());
    const qreal side = std::floor(std::min(area.height(), ((area.width() + kGap) / count) - kGap));
    double most = 1.5;
    std::ranges::for_each(plot.grids, [&](const BiasGrid& grid) {
        most = std::max({most, std::ranges::max(grid.ratios), 2 - std::ranges::min(grid.ratios)});
    });
    QRectF square(area.topLeft().toPoint(), QSizeF(side, side));
    painter.setFont(surface.font(11));
    painter.setPen(surface.faintInk());
    drawUpright(painter, {square.left() - 11, square.center().y()}, side + 30, toQt(plot.rowLabel));
    drawLabel(painter, {square.left() + (((count * (side + kGap)) - kGap) / 2), square.bottom() + 4},
              Qt::AlignHCenter | Qt::AlignTop, toQt(plot.columnLabel));
    painter.setRenderHint(QPainter::Antialiasing, false);
    for (std::size_t place = 0; place < plot.grids.size() && side > 0; ++place, square.translate(side + kGap, 0)) {
        const BiasGrid& grid = plot.grids[place];
        const QSizeF cell(side / static_cast<qreal>(grid.columns), side / static_cast<qreal>(grid.rows));
        for (std::size_t row = 0; row < grid.rows; ++row) {
            for (std::size_t column = 0; column < grid.columns; ++column) {
                painter.fillRect(QRectF(square.topLeft() + QPointF(static_cast<qreal>(column) * cell.width(),
                                                                   static_cast<qreal>(row) * cell.height()),
                                        cell),
                                 colorOfRatio(surface, grid.ratios[(row * grid.columns) + column], most));
            }
        }
        drawBorder(painter, square, plot.grids.size() > 1 ? sideColor(surface, place) : surface.rule());
    }
    paintRatioKey(painter, surface, {square.topLeft(), QSizeF(8, side)}, most);
}

} // namespace

QColor sideColor(const Surface& surface, std::size_t side)
{
    return side == 0 ? surface.accent() : QColor(surface.background == Background::Light ? 0x1b8f5a : 0x5fd39a);
}

void paintBiasPlot(QPainter& painter, const Surface& surface, const QRectF& room, const BiasPlot& plot)
{
    const QRectF below = room.marginsRemoved({0, kPlotTitleHeight, 0, 0});
    if (below.height() < 40 || below.width() < 110) {
        return;
    }
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(surface.font(surface.widthOf(toQt(plot.title)) > room.width() - 14 ? 10 : 12));
    painter.setPen(surface.ink());
    drawLabel(painter, below.topLeft() + QPointF(12, -4), Qt::AlignLeft | Qt::AlignBottom,
              QFontMetricsF(painter.font()).elidedText(toQt(plot.title), Qt::ElideRight, room.width() - 14));
    plot.grids.empty() ? paintCurves(painter, surface, below.marginsRemoved({46, 2, 12, 22}), plot)
                       : paintGrids(painter, surface, below, plot);
    painter.restore();
}

} // namespace tenscope::ui
