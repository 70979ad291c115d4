#pragma once

#include "core/render/RareMarks.h"
#include "ui/figure/Surface.h"

#include <QRectF>

class QPainter;

namespace tenscope::ui {

/// The key to a frame's colors: a ramp for each sign, pointed where numbers lie beyond its end, and a swatch for each
/// mark that occurs. The frame must outlive it.
class ColorBar {
public:
    /// The room that it gets on screen, unless it needs more.
    static constexpr qreal kUsualWidth = 84;

    struct Swatch {
        QRectF place;
        int shade;
        QString text;
        /// Set if a click on it can go to the next of its kind.
        std::optional<RareKind> kind;
    };

    /// It stands right of `beside`, and is as high. `remark` follows the name of the quantity.
    ColorBar(const Surface& surface, const QRectF& beside, const Frame& frame, const QString& remark = {});

    /// The same bar on a surface that holds its own at an offset.
    ColorBar moved(QPointF offset, const Surface& surface) const
    {
        return {surface, m_beside.translated(offset), *m_frame};
    }

    void paint(QPainter& painter) const;

    const Frame& frame() const { return *m_frame; }

    /// From the right edge of `beside`; 0 for a pattern, which needs no key.
    qreal width() const { return m_width; }
    QRectF place() const
    {
        return {m_beside.right() + 6, m_beside.top(), std::max(m_width - 6, 0.0), m_beside.height()};
    }

    const QString& caption() const { return m_caption; }
    QRectF captionPlace() const { return {m_beside.right() + m_width - 18, m_beside.top(), 16, m_beside.height()}; }
    bool isCaptionCut() const { return m_surface.widthOf(m_caption, 9) > captionRoom(); }

    const Swatch* swatchAt(QPointF position) const;

    /// Whether a drag from there moves an end of the range.
    bool isOnEnd(QPointF position) const;

    /// The range after the end nearer to `from` has been dragged to the number at `to`. It has three digits.
    ValueRange dragged(QPointF from, QPointF to) const;

private:
    struct Ramp {
        ColorScale::Arm arm;
        int sign;
        /// Where its least magnitude lies, and its greatest.
        qreal lowY;
        qreal highY;
        std::vector<std::pair<qreal, QString>> ticks = {};
    };

    void addSwatches();
    void addRamps(qreal bottom);
    void addRamp(const ColorScale::Arm& arm, int sign, qreal top, qreal bottom);
    QString labelOf(double number, const ColorScale::Arm& arm) const;
    void paintRamp(QPainter& painter, const Ramp& ramp) const;
    qreal captionRoom() const;
    qreal left() const { return std::round(m_beside.right()) + 10; }

    Surface m_surface;
    QRectF m_beside;
    const Frame* m_frame;
    /// From the top down.
    std::vector<Ramp> m_ramps;
    std::vector<Swatch> m_swatches;
    QString m_caption;
    qreal m_width = 0;
};

} // namespace tenscope::ui
