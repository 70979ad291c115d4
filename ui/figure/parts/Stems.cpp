#include "ui/figure/parts/Stems.h"

#include "ui/figure/QtText.h"
#include "ui/figure/parts/Labels.h"
#include "ui/figure/parts/Ticks.h"

#include <QPainter>

namespace tenscope::ui {

void paintStems(QPainter& painter, const FigureLayout& layout, const Frame& frame)
{
    const BinGrid& grid = frame.grid;
    const Surface& surface = layout.surface;
    const QRectF& plot = layout.plot;
    ValueRange range{0, 0};
    for (const ValueRange& stem : frame.stems) {
        range =
            std::isnan(stem.low) ? range : ValueRange{std::min(range.low, stem.low), std::max(range.high, stem.high)};
    }
    range.high = range.high > range.low ? range.high : 1;
    const qreal pad = std::min(12.0, plot.height() / 4);
    // Halves, since the span of two finite numbers need not be finite.
    const auto heightOf = [&](double value) {
        return plot.bottom() - pad -
               (((value / 2) - (range.low / 2)) / ((range.high / 2) - (range.low / 2)) * (plot.height() - (2 * pad)));
    };
    painter.save();
    painter.setFont(surface.font());
    painter.setPen(surface.faintInk());
    QColor faintRule = surface.rule();
    faintRule.setAlphaF(0.3F);
    for (const double tick : valueTicks(range, 44 / plot.height())) {
        painter.fillRect(QRectF(plot.left(), std::floor(heightOf(tick)), plot.width(), 1),
                         tick == 0 ? surface.rule() : faintRule);
        drawLabel(painter, {plot.left() - 7, heightOf(tick)}, Qt::AlignRight | Qt::AlignVCenter,
                  toQt(formatRounded(tick, 3)));
    }
    painter.setPen(surface.ink());
    drawUpright(painter, {plot.left() - layout.trim.rows.depth(true) + 9, plot.center().y()}, plot.height(),
                toQt(grid.quantity().noun()));

    painter.setClipRect(plot);
    painter.setRenderHint(QPainter::Antialiasing);
    const qreal pitch = grid.columns().pixelsPerBin() / surface.pixelRatio;
    const qreal radius = std::clamp(pitch * 0.35, 1.5, 4.0);
    for (std::size_t bin = 0; bin < frame.stems.size(); ++bin) {
        if (grid.count(0, bin) == 0) {
            continue;
        }
        const qreal middle = layout.toSurface(QPointF(Interval::of(grid.columns().indicesOf(bin)).at(0.5), 0)).x();
        const qreal x = std::clamp(std::floor(middle) + 0.5, plot.left() + 0.5, plot.right() - 0.5);
        const auto [low, high] = frame.stems[bin];
        const QColor color =
            QColor::fromRgba(frame.palette[frame.scale.shadeOf(std::isnan(low) ? NAN : grid.shownNumber(0, bin))]);
        painter.setPen(QPen(color, pitch > 8 ? 2 : 1, std::isnan(low) ? Qt::DashLine : Qt::SolidLine, Qt::FlatCap));
        if (std::isnan(low)) {
            painter.drawLine(QLineF(x, plot.top(), x, plot.bottom()));
            continue;
        }
        painter.drawLine(QLineF(x, heightOf(std::min(low, 0.0)), x, heightOf(std::max(high, 0.0))));
        painter.setPen(Qt::NoPen);
        painter.setBrush(color);
        painter.drawEllipse(QPointF(x, heightOf(low)), radius, radius);
        painter.drawEllipse(QPointF(x, heightOf(high)), radius, radius);
    }
    painter.restore();
}

} // namespace tenscope::ui
