#pragma once

#include "core/render/layouts/Profile.h"
#include "ui/figure/parts/ProfileFigure.h"
#include "ui/widgets/GestureSlider.h"

namespace tenscope::ui {

/// A mode's histogram, on which a click picks an index and a drag a range; on a slice, a drag moves it, and takes a
/// range with Shift. A double click selects all.
class ModeSlider : public GestureSlider {
    Q_OBJECT

public:
    ModeSlider(Workspace& workspace, std::size_t mode, const std::function<void(IndexRange)>& choose);

    void showRange(IndexRange range, bool isAxis, std::shared_ptr<const Profile> profile);

    /// The position of the middle of an index.
    qreal positionOf(std::uint64_t index) const;

    QSize sizeHint() const override { return {130, 27}; }
    QSize minimumSizeHint() const override { return {60, 27}; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    /// A profile may have 65536 bins, too many to go through for each frame of a slice that moves.
    struct Drawing {
        Surface surface;
        ProfileFigure figure;
        std::optional<std::size_t> peak;
    };

    QRectF track() const;
    const Drawing& drawing() const;
    double shareAt(qreal position) const;

    /// Where several indices share a pixel, the one that stands out.
    IndexRange indexAt(qreal position, qreal reach) const;
    void paintPeak(QPainter& painter, const Surface& surface);

    Workspace& m_workspace;
    std::size_t m_mode;
    std::function<void(IndexRange)> m_choose;
    std::shared_ptr<const Profile> m_profile;
    mutable std::optional<Drawing> m_drawing;
    std::uint64_t m_size = 1;
    IndexRange m_range;
    bool m_isAxis = false;
    QRectF m_peakLabel;
    qreal m_pressedAt = 0;
    bool m_movesSlice = false;
    bool m_moved = false;
};

} // namespace tenscope::ui
