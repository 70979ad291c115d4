#include "ui/figure/parts/ProfileFigure.h"

#include "ui/figure/parts/DevicePixels.h"

#include <QPainter>

namespace tenscope::ui {

ProfileFigure::ProfileFigure(const Surface& surface, const QRectF& place, Qt::Orientation along, const Profile& profile,
                             Interval visible)
    : m_surface(surface), m_place(place), m_horizontal(along == Qt::Horizontal), m_profile(profile),
      m_bars(profile.bars(visible,
                          std::max(qRound((m_horizontal ? place.width() : place.height()) * surface.pixelRatio), 1)))
{
    constexpr double kHeadroom = 3;
    constexpr int kLeastForGaps = 6;
    double greatestMean = 0;
    for (const Profile::Bar& bar : m_bars) {
        m_low = std::min({m_low, bar.peak, bar.mean});
        m_high = std::max({m_high, bar.peak, bar.mean});
        greatestMean = std::max(greatestMean, std::abs(bar.mean));
    }
    m_extreme = m_high >= -m_low ? m_high : m_low;
    m_low = std::max(m_low, -kHeadroom * greatestMean);
    m_high = std::min(m_high, kHeadroom * greatestMean);
    m_hasGaps = !m_bars.empty() && m_bars.back().end >= kLeastForGaps * std::ssize(m_bars);
}

QRectF ProfileFigure::rectOf(const Profile::Bar& bar, qreal from, qreal to) const
{
    const qreal begin = bar.begin / m_surface.pixelRatio;
    const qreal length = (bar.end - bar.begin - (m_hasGaps && bar.end - bar.begin > 1 ? 1 : 0)) / m_surface.pixelRatio;
    return (m_horizontal ? QRectF(m_place.left() + begin, m_place.bottom() - to, length, to - from)
                         : QRectF(m_place.left() + from, m_place.top() + begin, to - from, length))
        .normalized();
}

void ProfileFigure::paint(QPainter& painter, std::optional<IndexRange> chosen) const
{
    constexpr qreal kMarkHeight = 2;
    const auto faded = [](QColor color, float share) {
        color.setAlphaF(share);
        return color;
    };
    const auto fill = [&painter, device = DevicePixels::of(painter)](const QRectF& place, const QColor& color) {
        if (device) {
            device->fill(place, color);
        } else {
            painter.fillRect(place, color);
        }
    };
    const qreal room = (m_horizontal ? m_place.height() : m_place.width()) - kMarkHeight - 1;
    const auto heightOf = [&](double amount) {
        return m_high > m_low ? amount / 2 / ((m_high / 2) - (m_low / 2)) * room : 0;
    };
    // In a comparison, blue and orange have other meanings.
    const QColor strong = m_profile.ofDifferences ? m_surface.faintInk() : m_surface.accent();
    const qreal base = kMarkHeight + 1 - heightOf(m_low);
    for (const Profile::Bar& bar : m_bars) {
        const IndexRange indices = m_profile.axis.indicesOf(bar.peakBin);
        const bool inside = !chosen || (indices.end > chosen->begin && indices.begin < chosen->end);
        const QColor color = inside ? strong : m_surface.rule();
        if (bar.someEmpty && !m_profile.ofDifferences) {
            fill(rectOf(bar, 0, kMarkHeight), faded(m_surface.alert(), bar.allEmpty ? 1 : 0.45F));
        }
        if (bar.nonFinite) {
            fill(rectOf(bar, kMarkHeight + 1, kMarkHeight + 1 + room), faded(m_surface.alert(), 0.45F));
        }
        if (!bar.allEmpty) {
            // The least amount still shows.
            const qreal height =
                std::copysign(std::max(std::abs(heightOf(bar.mean)), 1 / m_surface.pixelRatio), bar.mean);
            if (bar.peak != bar.mean) {
                fill(rectOf(bar, base, base + heightOf(std::clamp(bar.peak, m_low, m_high))), faded(color, 0.45F));
            }
            fill(rectOf(bar, base, base + height), color);
        }
    }
}

std::optional<std::size_t> ProfileFigure::binNear(qreal position, qreal reach) const
{
    if (m_bars.empty()) {
        return std::nullopt;
    }
    const qreal pixel = std::clamp<qreal>(
        (position - (m_horizontal ? m_place.left() : m_place.top())) * m_surface.pixelRatio, 0, m_bars.back().end - 1);
    const Profile::Bar* best = nullptr;
    for (const Profile::Bar& bar : m_bars) {
        // A bar that is wide enough to be pointed at needs no help.
        const qreal slack = bar.end - bar.begin < reach ? reach * m_surface.pixelRatio : 0;
        if (pixel >= bar.begin - slack && pixel < bar.end + slack &&
            (best == nullptr || std::abs(bar.peak) > std::abs(best->peak))) {
            best = &bar;
        }
    }
    return best != nullptr ? std::optional(best->peakBin) : std::nullopt;
}

} // namespace tenscope::ui
