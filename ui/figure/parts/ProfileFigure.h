#pragma once

#include "core/render/layouts/Profile.h"
#include "ui/figure/Surface.h"

#include <QRectF>

#include <algorithm>

class QPainter;

namespace tenscope::ui {

/// A profile as bars in a rectangle: upward, or to the right where its mode runs down. Where indices share a pixel, the
/// bar is their mean, with their peak behind it in a fainter color, cut off at three times the highest mean. A mark
/// below the baseline shows empty ones.
class ProfileFigure {
public:
    ProfileFigure(const Surface& surface, const QRectF& place, Qt::Orientation along, const Profile& profile,
                  Interval visible);

    /// Bars outside `chosen` are gray.
    void paint(QPainter& painter, std::optional<IndexRange> chosen = {}) const;

    /// The amount that is farthest from 0.
    double extreme() const { return m_extreme; }

    /// Whether it has marks for empty indices.
    bool marksEmpty() const
    {
        return !m_profile.ofDifferences && std::ranges::any_of(m_bars, &Profile::Bar::someEmpty);
    }

    /// The bin that stands out most within `reach` of a position along the mode.
    std::optional<std::size_t> binNear(qreal position, qreal reach = 0) const;

private:
    /// Across, 0 is the side of the marks, and heights are in units of the surface.
    QRectF rectOf(const Profile::Bar& bar, qreal from, qreal to) const;

    Surface m_surface;
    QRectF m_place;
    bool m_horizontal;
    const Profile& m_profile;
    std::vector<Profile::Bar> m_bars;
    double m_low = 0;
    double m_high = 0;
    double m_extreme = 0;
    bool m_hasGaps = false;
};

} // namespace tenscope::ui
