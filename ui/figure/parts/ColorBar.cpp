#include "ui/figure/parts/ColorBar.h"

#include "ui/figure/QtText.h"
#include "ui/figure/parts/Labels.h"
#include "ui/figure/parts/Ticks.h"

#include <QPainter>

namespace tenscope::ui {
namespace {

constexpr qreal kBarWidth = 12;
constexpr qreal kPointLength = 8;
constexpr qreal kSwatchPitch = 22;

class ColorBarPainter {
public:
    ColorBarPainter(QPainter& painter, const Surface& surface, const QRectF& plot, const Frame& frame)
        : m_painter(painter), m_surface(surface), m_plot(plot), m_frame(frame), m_scale(frame.scale),
          m_left(std::round(plot.right()) + 16)
    {
    }

    void paint()
    {
        if (m_scale.showsKinds) {
            paintKinds();
            return;
        }
        const bool ramps = !m_scale.onlyNumber && (m_scale.positive || m_scale.negative);
        const int arms = ramps ? int{m_scale.positive.has_value()} + int{m_scale.negative.has_value()} : 0;
        const int swatches = int{m_scale.hasZero} + int{m_scale.hasNonFinite} + int{m_scale.onlyNumber.has_value()};
        const qreal height = std::min(std::clamp(m_plot.height(), 200.0, 560.0),
                                      m_surface.size.height() - 62 - m_surface.headingHeight());
        const qreal top = std::round(std::max(m_plot.center().y() - (height / 2), m_surface.headingHeight() + 10));
        const qreal armHeight =
            std::floor((height - (swatches * kSwatchPitch) - ((arms - 1) * kSwatchPitch)) / std::max(arms, 1));

        m_y = ramps ? top : std::round(m_plot.center().y() - (swatches * kSwatchPitch / 2));
        if (ramps && m_scale.positive) {
            paintArm(*m_scale.positive, 1, armHeight);
        }
        if (m_scale.onlyNumber) {
            const bool pattern = m_frame.grid.quantity().show == Show::Pattern;
            paintSwatch(m_scale.shadeOf(*m_scale.onlyNumber),
                        pattern ? QStringLiteral("stored") : labelOf(*m_scale.onlyNumber));
        }
        if (m_scale.hasZero) {
            const Quantity& quantity = m_frame.grid.quantity();
            const bool mayCancel =
                !quantity.cellByCell && (quantity.reduce == Reduce::Sum || quantity.reduce == Reduce::Mean);
            paintSwatch(shade::kZero, quantity.compares
                                          ? QStringLiteral("equal")
                                          : (mayCancel ? QStringLiteral("0") : QStringLiteral("stored 0")));
        }
        if (ramps && m_scale.negative) {
            paintArm(*m_scale.negative, -1, armHeight);
        }
        if (m_scale.hasNonFinite) {
            paintSwatch(shade::kNonFinite, QStringLiteral("NaN, inf"));
        }
        paintCaption(ramps);
    }

private:
    QColor colorOf(int shade) const { return QColor::fromRgba(m_frame.palette[shade]); }

    QString labelOf(double number, double low = 0) const
    {
        return toQt(m_frame.grid.quantity().formatOnScale(number, low, m_digits)).replace(u'-', u'−');
    }

    void paintKinds()
    {
        // A single cell differs in only one way.
        const int kinds = static_cast<int>(shade::kKindNames.size()) - (m_frame.grid.quantity().cellByCell ? 1 : 0);
        m_y = std::round(m_plot.center().y() - ((kinds + 1) * kSwatchPitch / 2));
        for (int kind = 0; kind < kinds; ++kind) {
            paintSwatch(shade::kFirstKind + kind, toQt(shade::kKindNames[kind]));
        }
        paintSwatch(shade::kZero, QStringLiteral("equal"));
    }

    void label(qreal y, const QString& text)
    {
        m_painter.setPen(m_surface.faintInk());
        drawLabel(m_painter, {m_left + kBarWidth + 7, y}, Qt::AlignLeft | Qt::AlignVCenter, text);
        m_labelWidth = std::max(m_labelWidth, QFontMetricsF(m_painter.font()).horizontalAdvance(text));
    }

    void paintSwatch(int shade, const QString& text)
    {
        m_painter.fillRect(QRectF(m_left, m_y, kBarWidth, kBarWidth), colorOf(shade));
        label(m_y + (kBarWidth / 2), text);
        m_y += kSwatchPitch;
    }

    /// Larger numbers are higher up, so the negative arm hangs upside down.
    void paintArm(const ColorScale::Arm& arm, int sign, qreal height)
    {
        const int first = sign > 0 ? shade::kPositive : shade::kNegative;
        const qreal top = m_y + ((sign > 0 ? arm.clampedHigh : arm.clampedLow) ? kPointLength : 0);
        const qreal bottom = m_y + height - ((sign > 0 ? arm.clampedLow : arm.clampedHigh) ? kPointLength : 0);
        const auto yOf = [&](double share) {
            return sign > 0 ? std::lerp(bottom, top, share) : std::lerp(top, bottom, share);
        };
        for (int step = 0; step < shade::kRampLength; ++step) {
            const qreal from = yOf(step / qreal{shade::kRampLength});
            // Each reaches under the next ones, so that a viewer shows no seams.
            const qreal to = yOf(std::min((step + 4) / qreal{shade::kRampLength}, 1.0));
            m_painter.fillRect(QRectF(QPointF(m_left, from), QPointF(m_left + kBarWidth, to)).normalized(),
                               colorOf(first + step));
        }
        if (arm.clampedHigh) {
            paintPoint(yOf(1), -sign, first + shade::kRampLength - 1);
        }
        if (arm.clampedLow) {
            paintPoint(yOf(0), sign, first);
        }

        // A narrow range needs more digits before its labels differ.
        m_digits = arm.low < arm.high
                       ? std::clamp(2 + static_cast<int>(std::ceil(std::log10(arm.high / (arm.high - arm.low)))), 3, 12)
                       : 3;
        const bool wholeNumbers = m_frame.grid.quantity().show == Show::Count;
        for (const double tick : armTicks(m_scale, arm, 22 / std::max(bottom - top, 1.0), wholeNumbers)) {
            if (tick == 0 && (m_scale.hasZero || (sign < 0 && m_scale.positive))) {
                continue;
            }
            const qreal y = std::clamp(std::floor(yOf(m_scale.shareOf(tick, arm))), top, std::max(top, bottom - 1));
            m_painter.fillRect(QRectF(m_left + kBarWidth, y, 3, 1), m_surface.rule());
            label(y, tick == 0 ? QStringLiteral("0") : labelOf(sign * tick, arm.low));
        }
        m_y += height + (m_scale.hasZero || sign < 0 || !m_scale.negative ? kSwatchPitch - kBarWidth : 2);
        if (sign > 0 && m_scale.negative && !m_scale.hasZero && arm.low > 0) {
            m_y += kSwatchPitch - 2;
        }
    }

    void paintPoint(qreal base, int direction, int shade)
    {
        m_painter.save();
        m_painter.setRenderHint(QPainter::Antialiasing);
        m_painter.setPen(Qt::NoPen);
        m_painter.setBrush(colorOf(shade));
        m_painter.drawPolygon(QPolygonF({{m_left, base},
                                         {m_left + kBarWidth, base},
                                         {m_left + (kBarWidth / 2), base + (direction * kPointLength)}}));
        m_painter.restore();
    }

    void paintCaption(bool ramps)
    {
        if (m_frame.isEmpty() || m_frame.grid.quantity().show == Show::Pattern) {
            return;
        }
        const QString caption =
            toQt(m_frame.grid.quantity().label() + (ramps && m_scale.logarithmic ? ", log scale" : ""));
        const qreal x = std::min(m_left + kBarWidth + 7 + m_labelWidth + 13, m_surface.size.width() - 9);
        m_painter.setPen(m_surface.ink());
        drawUpright(m_painter, {x, m_plot.center().y()}, m_surface.size.height() - 20, caption);
    }

    QPainter& m_painter;
    const Surface& m_surface;
    QRectF m_plot;
    const Frame& m_frame;
    const ColorScale& m_scale;
    qreal m_left;
    /// Where the next part goes.
    qreal m_y = 0;
    qreal m_labelWidth = 0;
    int m_digits = 4;
};

} // namespace

void paintColorBar(QPainter& painter, const Surface& surface, const QRectF& plot, const Frame& frame)
{
    if (surface.colorBar) {
        painter.setFont(figureFont());
        ColorBarPainter(painter, surface, plot, frame).paint();
    }
}

} // namespace tenscope::ui
