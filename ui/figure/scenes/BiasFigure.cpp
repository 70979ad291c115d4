#include "ui/figure/scenes/BiasFigure.h"

#include "ui/figure/QtText.h"
#include "ui/figure/parts/Labels.h"
#include "ui/figure/parts/Ticks.h"

#include <QPainter>

namespace tenscope::ui {
namespace {

QColor findingColor(const Surface& surface)
{
    return surface.background == Background::Light ? 0xd9480f : 0xffa94d;
}

/// Returns where the text ends.
qreal paintFindings(QPainter& painter, const Surface& surface, const BiasReport& report, qreal top)
{
    const std::vector<std::string> sentences = report.sentences();
    painter.setFont(surface.font());
    for (std::size_t i = 0; i < sentences.size(); ++i) {
        const bool cut = top > surface.size.height() * 0.45;
        const QString text = cut ? QStringLiteral("and %1 more").arg(sentences.size() - i) : toQt(sentences[i]);
        painter.setPen(Qt::NoPen);
        painter.setBrush(i >= report.findings.size() ? surface.rule() : findingColor(surface));
        painter.drawEllipse(QPointF(21, top + 8), 3, 3);
        painter.setPen(surface.ink());
        QRectF used;
        painter.drawText(QRectF(32, top, surface.size.width() - 48, surface.size.height()), Qt::TextWordWrap, text,
                         &used);
        top = used.bottom() + 4;
        if (cut) {
            break;
        }
    }
    return top;
}

void paintProfile(QPainter& painter, const Surface& surface, const QRectF& plot, const BiasReport& report,
                  std::size_t mode)
{
    const ModeProfile& profile = report.profiles[mode];
    double top = 0;
    for (std::size_t bin = 0; bin < profile.mean.size(); ++bin) {
        top = std::max(top, profile.mean[bin] + profile.deviation[bin]);
    }
    top = top > 0 ? top * 1.05 : 1;
    const auto size = static_cast<double>(profile.size);
    const auto at = [&](double index, double count) {
        return QPointF(plot.left() + (plot.width() * std::min(index, size) / size),
                       plot.bottom() - (plot.height() * std::max(count, 0.0) / top));
    };
    const auto steps = [&](double deviations) {
        QPolygonF line;
        for (std::size_t bin = 0; bin < profile.mean.size(); ++bin) {
            const double count = profile.mean[bin] + (deviations * profile.deviation[bin]);
            line << at(static_cast<double>(bin << profile.shift), count)
                 << at(static_cast<double>((bin + 1) << profile.shift), count);
        }
        return line;
    };

    painter.setFont(surface.font(11));
    for (const double tick : armTicks({}, {0, top}, 18 / plot.height(), false)) {
        if (tick < top) {
            painter.fillRect(QRectF(plot.left(), at(0, tick).y(), plot.width(), tick == 0 ? 1 : 0.4), surface.rule());
            painter.setPen(surface.faintInk());
            drawLabel(painter, at(0, tick) - QPointF(6, 0), Qt::AlignRight | Qt::AlignVCenter,
                      toQt(formatRounded(tick, 3)));
        }
    }
    const qreal labelWidth = QFontMetricsF(painter.font()).horizontalAdvance(toQt(formatCount(profile.size)));
    for (const std::uint64_t index : indexTicks({0, size}, (labelWidth + 26) * size / plot.width())) {
        drawLabel(painter, at(static_cast<double>(index) + 0.5, 0) + QPointF(0, 5), Qt::AlignHCenter | Qt::AlignTop,
                  toQt(formatCount(toUser(index))));
    }
    QColor color = surface.background == Background::Light ? 0x2f6fde : 0x6ea8ff;
    const QPen line(color, 1.5);
    QPolygonF band = steps(-1);
    std::ranges::reverse(band);
    color.setAlpha(44);
    painter.setPen(Qt::NoPen);
    painter.setBrush(color);
    painter.drawPolygon(band + steps(1));
    painter.setPen(line);
    painter.drawPolyline(steps(0));

    painter.setPen(surface.paper());
    painter.setBrush(findingColor(surface));
    for (const BiasReport::Finding& finding : report.findings) {
        for (std::size_t i = 0; finding.mode == mode && i < finding.indices.size(); ++i) {
            painter.drawEllipse(
                at(static_cast<double>(finding.indices[i]) + 0.5, profile.mean[finding.indices[i] >> profile.shift]), 4,
                4);
        }
    }
    painter.setFont(surface.font());
    painter.setPen(surface.ink());
    drawLabel(painter, plot.topLeft(), Qt::AlignLeft | Qt::AlignBottom,
              toQt(report.modeNames[mode] +
                   (profile.shift > 0 ? ", in bins of " + formatCount(std::uint64_t{1} << profile.shift) : "")));
}

} // namespace

void paintBias(QPainter& painter, const Surface& surface, const BiasReport& report, const QString& title)
{
    painter.save();
    surface.fill(painter);
    painter.setRenderHint(QPainter::Antialiasing);
    drawHeading(painter, surface, {17, 49}, title,
                QStringLiteral("Entries per index: the mean of %1 seeds%2, in a band of one standard deviation")
                    .arg(report.seeds)
                    .arg(report.complete ? "" : " so far"));
    const qreal top = paintFindings(painter, surface, report, 54);
    const QSizeF room(surface.size.width() - 8, surface.size.height() - top - 4);
    const auto modes = static_cast<int>(report.profiles.size());
    const int rows = std::clamp(static_cast<int>(room.height() / 115), 1, modes);
    const int columns = (modes + rows - 1) / rows;
    const QSizeF pitch(room.width() / columns, std::min(room.height() / std::ceil(modes / qreal(columns)), 300.0));
    for (int mode = 0; mode < modes; ++mode) {
        const int row = mode / columns;
        const QRectF plot = QRectF(QPointF(mode % columns * pitch.width(), top + (row * pitch.height())), pitch)
                                .marginsRemoved({56, 24, 14, 22});
        if (plot.isValid()) {
            paintProfile(painter, surface, plot, report, mode);
        }
    }
    painter.restore();
}

} // namespace tenscope::ui
