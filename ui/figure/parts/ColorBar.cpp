#include "ui/figure/parts/ColorBar.h"

#include "core/base/Text.h"
#include "ui/figure/QtText.h"
#include "ui/figure/parts/Labels.h"
#include "ui/figure/parts/Ticks.h"

#include <QPainter>

namespace tenscope::ui {
namespace {

constexpr qreal kBarWidth = 12;
constexpr qreal kPointLength = 7;
constexpr qreal kSwatchPitch = 19;
constexpr qreal kBarTextGap = 6;

} // namespace

ColorBar::ColorBar(const Surface& surface, const QRectF& beside, const Frame& frame, const QString& remark)
    : m_surface(surface), m_beside(beside), m_frame(&frame)
{
    const ColorScale& scale = frame.scale;
    if (!surface.colorBar || frame.isEmpty() || (frame.isPattern() && !surface.legend)) {
        return;
    }
    addSwatches();
    const bool hasRamps = !scale.onlyNumber && (scale.positive || scale.negative);
    const qreal swatchesHeight = static_cast<qreal>(m_swatches.size()) * kSwatchPitch;
    const qreal growth = std::max(swatchesHeight + (hasRamps ? 50 : 0) - beside.height(), 0.0) / 2;
    m_beside.adjust(0, -growth, 0, growth);
    const qreal bottom = m_beside.bottom() - swatchesHeight;
    if (hasRamps) {
        addRamps(bottom);
    }

    qreal tickWidth = 0;
    for (const Ramp& ramp : m_ramps) {
        for (const auto& [y, text] : ramp.ticks) {
            tickWidth = std::max(tickWidth, surface.widthOf(text));
        }
    }
    qreal swatchWidth = 0;
    qreal y =
        std::round(hasRamps ? bottom + kSwatchPitch - kBarWidth : m_beside.center().y() - (swatchesHeight / 2) + 3);
    for (Swatch& swatch : m_swatches) {
        swatch.place = {left(), y, kBarWidth, kBarWidth};
        swatchWidth = std::max(swatchWidth, surface.widthOf(swatch.text, 11));
        y += kSwatchPitch;
    }
    const std::string quantity =
        frame.grid.quantity().label() + remark.toStdString() + (hasRamps && scale.logarithmic ? ", log scale" : "");
    m_caption = surface.legend.value_or(scale.showsKinds ? QString() : toQt(quantity));
    // The caption stands above the swatches' texts if it is short enough.
    const bool isClear = hasRamps && surface.widthOf(m_caption) + (2 * swatchesHeight) < m_beside.height();
    const qreal captionWidth = m_caption.isEmpty() ? 0 : 20;
    m_width =
        12 + kBarWidth + kBarTextGap + std::max(tickWidth + captionWidth, swatchWidth + (isClear ? 0 : captionWidth));
}

void ColorBar::addRamps(qreal bottom)
{
    const ColorScale& scale = m_frame->scale;
    const bool hasBoth = scale.positive && scale.negative;
    const qreal gap = scale.positive.value_or(ColorScale::Arm()).low > 0 ? 7 : 0;
    const qreal middle = std::round((m_beside.top() + bottom) / 2);
    if (scale.positive) {
        addRamp(*scale.positive, 1, m_beside.top(), hasBoth ? middle - gap : bottom);
    }
    if (scale.negative) {
        addRamp(*scale.negative, -1, hasBoth ? middle + gap : m_beside.top(), bottom);
    }
}

void ColorBar::addSwatches()
{
    const ColorScale& scale = m_frame->scale;
    const Quantity& quantity = m_frame->grid.quantity();
    const auto add = [&](int shade, const QString& text, std::optional<RareKind> kind = {}) {
        m_swatches.push_back({{}, shade, text, kind});
    };
    // A single cell differs in only one way.
    const bool hasRounding = m_frame->compared && m_frame->compared->diagnosis.rounding > 0;
    for (int kind = 0; kind < std::ssize(kindNamesOf(quantity)); ++kind) {
        if (!kindNamesOf(quantity)[kind].empty() && (kind != shade::kSeveralKinds || !quantity.cellByCell) &&
            (kind != shade::kRoundingKind || hasRounding)) {
            add(shade::kFirstKind + kind, toQt(kindNamesOf(quantity)[kind]),
                quantity.compares ? std::optional(RareKind::Difference) : std::nullopt);
        }
    }
    if (const auto number = scale.onlyNumber) {
        add(scale.shadeOf(*number), m_frame->isPattern() ? QString() : labelOf(*number, {0, 0}));
    }
    const bool mayCancel = !quantity.cellByCell && (quantity.reduce == Reduce::Sum || quantity.reduce == Reduce::Mean);
    if (quantity.compares && (scale.hasZero || scale.showsKinds)) {
        add(shade::kZero, QObject::tr("equal"));
    } else if (scale.hasZero) {
        add(shade::kZero, mayCancel ? QStringLiteral("0") : QObject::tr("stored 0"), RareKind::StoredZero);
    }
    if (scale.hasNonFinite) {
        add(shade::kNonFinite, QStringLiteral("NaN, inf"), RareKind::NonFinite);
    }
    if (scale.hasAbsent && (scale.isFilled() || m_frame->palette[shade::kAbsent] != m_frame->palette[shade::kPaper])) {
        add(shade::kAbsent, QObject::tr("absent"), RareKind::Absent);
    }
}

QString ColorBar::labelOf(double number, const ColorScale::Arm& arm) const
{
    // A narrow range needs more digits before its labels differ.
    const int digits =
        arm.low < arm.high
            ? std::clamp(2 + static_cast<int>(std::ceil(std::log10(arm.high / (arm.high - arm.low)))), 3, 12)
            : 4;
    const Quantity& quantity = m_frame->grid.quantity();
    const bool isCompact = quantity.show != Show::Density && arm.high >= 1e4;
    return toQt(isCompact ? formatCompact(number, digits) : quantity.formatOnScale(number, arm.low, digits))
        .replace(u'-', u'−');
}

// Larger numbers are higher up, so the negative arm hangs upside down.
void ColorBar::addRamp(const ColorScale::Arm& arm, int sign, qreal top, qreal bottom)
{
    Ramp ramp{arm, sign, (sign > 0 ? bottom : top) - (arm.clampedLow ? sign * kPointLength : 0),
              (sign > 0 ? top : bottom) + (arm.clampedHigh ? sign * kPointLength : 0)};
    const ColorScale& scale = m_frame->scale;
    const bool wholeNumbers = m_frame->grid.quantity().show == Show::Count;
    for (const double tick : armTicks(scale, arm, 26 / std::max(bottom - top, 1.0), wholeNumbers)) {
        if (tick != 0 || m_ramps.empty()) {
            ramp.ticks.emplace_back(
                std::min(std::floor(std::lerp(ramp.lowY, ramp.highY, scale.shareOf(tick, arm))), bottom - 1),
                tick == 0 ? QStringLiteral("0") : labelOf(sign * tick, arm));
        }
    }
    m_ramps.push_back(ramp);
}

void ColorBar::paintRamp(QPainter& painter, const Ramp& ramp) const
{
    const int first = ramp.sign > 0 ? shade::kPositive : shade::kNegative;
    const auto yOf = [&](int step) {
        return std::lerp(ramp.lowY, ramp.highY, std::min(step / qreal{shade::kRampLength}, 1.0));
    };
    for (int step = 0; step < shade::kRampLength; ++step) {
        // Each reaches under the next ones, so that a viewer shows no seams.
        painter.fillRect(QRectF(QPointF(left(), yOf(step)), QPointF(left() + kBarWidth, yOf(step + 4))).normalized(),
                         QColor::fromRgba(m_frame->palette[first + step]));
    }
    const auto paintPoint = [&](qreal base, int direction, int shade) {
        painter.save();
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(Qt::NoPen);
        painter.setBrush(QColor::fromRgba(m_frame->palette[shade]));
        painter.drawPolygon(QPolygonF({{left(), base - direction},
                                       {left(), base},
                                       {left() + (kBarWidth / 2), base + (direction * kPointLength)},
                                       {left() + kBarWidth, base},
                                       {left() + kBarWidth, base - direction}}));
        painter.restore();
    };
    if (ramp.arm.clampedHigh) {
        paintPoint(ramp.highY, -ramp.sign, first + shade::kRampLength - 1);
    }
    if (ramp.arm.clampedLow) {
        paintPoint(ramp.lowY, ramp.sign, first);
    }
    for (const auto& [y, text] : ramp.ticks) {
        painter.fillRect(QRectF(left() + kBarWidth, y, 3, 1), m_surface.rule());
        drawLabel(painter, {left() + kBarWidth + kBarTextGap, y}, Qt::AlignLeft | Qt::AlignVCenter, text);
    }
}

qreal ColorBar::captionRoom() const
{
    return 2 * std::min(m_beside.center().y(), m_surface.size.height() - m_beside.center().y());
}

void ColorBar::paint(QPainter& painter) const
{
    painter.setPen(m_surface.ink());
    painter.setFont(m_surface.font());
    for (const Ramp& ramp : m_ramps) {
        paintRamp(painter, ramp);
    }
    painter.setFont(m_surface.font(11));
    for (const Swatch& swatch : m_swatches) {
        painter.fillRect(swatch.place, QColor::fromRgba(m_frame->palette[swatch.shade]));
        if (swatch.shade == shade::kAbsent) {
            drawBorder(painter, swatch.place.adjusted(1, 1, -1, -1), m_surface.rule());
        }
        drawLabel(painter, {left() + kBarWidth + kBarTextGap, swatch.place.center().y()},
                  Qt::AlignLeft | Qt::AlignVCenter, swatch.text);
    }
    int size = 12;
    while (size > 9 && m_surface.widthOf(m_caption, size) > captionRoom()) {
        --size;
    }
    painter.setFont(m_surface.font(size));
    drawUpright(painter, captionPlace().center(), captionRoom(), m_caption);
}

const ColorBar::Swatch* ColorBar::swatchAt(QPointF position) const
{
    const auto found = std::ranges::find_if(m_swatches, [&](const Swatch& swatch) {
        return swatch.place.adjusted(-3, -3, kBarTextGap + m_surface.widthOf(swatch.text, 11), 3).contains(position);
    });
    return found != m_swatches.end() ? &*found : nullptr;
}

bool ColorBar::isOnEnd(QPointF position) const
{
    if (m_ramps.empty() || position.x() < left() - 4 || position.x() > left() + kBarWidth + 8) {
        return false;
    }
    const qreal top = std::min(m_ramps.front().lowY, m_ramps.front().highY);
    const qreal bottom = std::max(m_ramps.back().lowY, m_ramps.back().highY);
    const qreal reach = std::max((bottom - top) / 6, 12.0);
    return (position.y() > top - 10 && position.y() < top + reach) ||
           (position.y() > bottom - reach && position.y() < bottom + 4);
}

ValueRange ColorBar::dragged(QPointF from, QPointF to) const
{
    const auto endOf = [](const Ramp& ramp, bool isTop) {
        return ramp.sign * (isTop == (ramp.sign > 0) ? ramp.arm.high : ramp.arm.low);
    };
    ValueRange range{endOf(m_ramps.back(), false), endOf(m_ramps.front(), true)};
    const bool isTop =
        from.y() < (m_ramps.front().highY + (m_ramps.size() > 1 ? m_ramps.back().highY : m_ramps.back().lowY)) / 2;
    const Ramp& ramp = isTop ? m_ramps.front() : m_ramps.back();
    const bool isHighEnd = isTop == (ramp.sign > 0);
    const double moved = (to.y() - from.y()) / (ramp.highY - ramp.lowY);
    const double share = isHighEnd ? std::max(1 + moved, 0.02) : std::min(moved, 0.98);
    (isTop ? range.high : range.low) = ramp.sign * std::max(m_frame->scale.magnitudeAt(share, ramp.arm), 0.0);
    const double span = std::max(std::abs(range.low), std::abs(range.high)) / (range.high - range.low);
    const int digits = std::isfinite(span) ? std::clamp(3 + static_cast<int>(std::log10(span)), 3, 15) : 3;
    const auto rounded = [&](double end) { return parseReal(formatRounded(end + 0.0, digits)).value_or(end); };
    return {rounded(range.low), rounded(range.high)};
}

} // namespace tenscope::ui
