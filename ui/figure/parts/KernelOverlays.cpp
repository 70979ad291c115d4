#include "ui/figure/parts/KernelOverlays.h"

#include "core/base/Text.h"
#include "core/render/color/KernelMarks.h"
#include "ui/figure/QtText.h"
#include "ui/figure/parts/Cells.h"
#include "ui/figure/parts/Labels.h"

#include <QPainter>

namespace tenscope::ui {
namespace {

QColor kernelMarkColor(KernelMark mark, const Surface& surface)
{
    const bool light = surface.background == Background::Light;
    switch (mark) {
    case KernelMark::Full: return QColor::fromRgba(light ? 0x991873d3 : 0x993f9bff);
    case KernelMark::Partial: return QColor::fromRgba(light ? 0x55f0a000 : 0x4cffb01f);
    case KernelMark::Broken: return QColor::fromRgba(0xb4ff2e88);
    default: return Qt::transparent;
    }
}

void paintKernelOverlayLegend(QPainter& painter, const FigureLayout& layout, const KernelSurvey& survey)
{
    constexpr qreal kSwatch = 17;
    constexpr qreal kGap = 14;
    const auto phrases = kernelLegend(survey);
    const auto widthAt = [&](int pixelSize) {
        qreal all = -kGap;
        for (const auto& [mark, text] : phrases) {
            all += layout.surface.widthOf(toQt(text), pixelSize) + kGap + (mark != KernelMark::None ? kSwatch : 0);
        }
        return all;
    };
    int pixelSize = 12;
    while (pixelSize > 9 && widthAt(pixelSize) > layout.surface.size.width() - 12) {
        --pixelSize;
    }
    painter.setFont(layout.surface.font(pixelSize));
    const QFontMetricsF metrics(painter.font());
    const qreal width = widthAt(pixelSize);
    const qreal right = layout.surface.size.width() - 6;
    qreal x = std::max(std::min(layout.plot.center().x() - (width / 2), right - width), 6.0);
    const qreal y = layout.legendRow(layout.trim.legendRows - 1);
    painter.setPen(layout.surface.ink());
    for (const auto& [mark, text] : phrases) {
        if (mark != KernelMark::None) {
            painter.fillRect(QRectF(x, y - 6, 12, 12), kernelMarkColor(mark, layout.surface));
            x += kSwatch;
        }
        // Half a number would be read as another.
        const QString cut = metrics.elidedText(toQt(text), Qt::ElideRight, right - x + 1);
        drawLabel(painter, {x, y}, Qt::AlignLeft | Qt::AlignVCenter,
                  cut == toQt(text) ? cut : cut.section(u' ', 0, -2) + QStringLiteral(" …"));
        x += metrics.horizontalAdvance(toQt(text)) + kGap;
    }
}

void paintBlockGrid(QPainter& painter, const FigureLayout& layout, const KernelSurvey& survey)
{
    constexpr qreal kLeastPitch = 6;
    const QRectF& plot = layout.plot;
    QColor color = layout.surface.ink();
    color.setAlphaF(0.45F);
    const auto forEachLine = [](Interval visible, std::uint64_t side, qreal length, const auto& draw) {
        const bool roomy = static_cast<double>(side) * length / visible.length() >= kLeastPitch;
        for (auto at = ((static_cast<std::uint64_t>(visible.begin) / side) + 1) * side;
             roomy && static_cast<double>(at) < visible.end; at += side) {
            draw(std::round(visible.shareOf(static_cast<double>(at)) * length));
        }
    };
    forEachLine(layout.viewport.columns, survey.width, plot.width(),
                [&](qreal x) { painter.fillRect(QRectF(plot.left() + x, plot.top(), 1, plot.height()), color); });
    if (survey.kernelOverlay.kind == KernelOverlay::Kind::Blocks) {
        forEachLine(layout.viewport.rows, survey.height, plot.height(),
                    [&](qreal y) { painter.fillRect(QRectF(plot.left(), plot.top() + y, plot.width(), 1), color); });
    }
}

void paintParts(QPainter& painter, const FigureLayout& layout, const KernelSurvey& survey, bool across)
{
    const Surface& surface = layout.surface;
    const std::uint64_t most = std::ranges::max(survey.parts, {}, &KernelSurvey::Part::entries).entries;
    painter.setFont(layout.surface.font(10));
    const QFontMetricsF metrics(painter.font());
    for (const KernelSurvey::Part& part : survey.parts) {
        const Interval indices = Interval::of(part.indices);
        const QRectF whole = across ? layout.toSurface(layout.viewport.rows, indices)
                                    : layout.toSurface(indices, layout.viewport.columns);
        const QRectF band = whole & layout.plot;
        if (&part != survey.parts.data() && !band.isEmpty()) {
            painter.fillRect(QRectF(whole.topLeft(), across ? QSizeF(1, whole.height()) : QSizeF(whole.width(), 1)) &
                                 layout.plot,
                             surface.accent());
        }
        const QString load = toQt(formatCount(part.entries));
        QRectF chip(0, 0, metrics.horizontalAdvance(load) + 8, 12);
        chip.moveCenter(band.center());
        across ? chip.moveTop(band.top() + 2) : chip.moveRight(band.right() - 2);
        if (band.contains(chip)) {
            QColor backing = surface.paper();
            backing.setAlphaF(0.85F);
            painter.fillRect(chip, backing);
            painter.setPen(part.entries == most && survey.imbalance > 0 ? surface.alert() : surface.ink());
            drawLabel(painter, chip.center(), Qt::AlignCenter, load);
        }
    }
}

} // namespace

void paintKernelOverlay(QPainter& painter, const FigureLayout& layout, const Frame& frame)
{
    if (!frame.kernelOverlay) {
        return;
    }
    if (frame.kernelMarks.empty()) {
        paintParts(painter, layout, *frame.kernelOverlay, frame.grid.plane().isVectorAcross());
    } else {
        QImage marks = imageOf(frame.kernelMarks);
        marks.setColorTable({0, kernelMarkColor(KernelMark::Full, layout.surface).rgba(),
                             kernelMarkColor(KernelMark::Partial, layout.surface).rgba(),
                             kernelMarkColor(KernelMark::Broken, layout.surface).rgba()});
        drawInPlot(painter, layout, frame.viewport, marks);
        paintBlockGrid(painter, layout, *frame.kernelOverlay);
    }
    paintKernelOverlayLegend(painter, layout, *frame.kernelOverlay);
}

} // namespace tenscope::ui
