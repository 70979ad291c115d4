#pragma once

#include <QColor>
#include <QTransform>

#include <functional>
#include <optional>
#include <span>

class QPainter;

namespace tenscope::ui {

/// The memory of the image that a painter draws on, which for a widget is its window's. A painter fills it on one core,
/// by way of a copy, and is slow to start each of a thousand bars. That would be half of a frame's time.
class DevicePixels {
public:
    /// Nothing unless the painter, as it is now, would only put plain pixels into a rectangle of a 32-bit image.
    /// It does not follow later changes to the painter.
    static std::optional<DevicePixels> of(const QPainter& painter);

    /// Nothing unless it lies on whole pixels.
    std::optional<QRect> exactly(const QRectF& place) const;

    /// As QPainter::fillRect does.
    void fill(const QRectF& place, const QColor& color) const;

    /// On all cores, with each line of the pixels as far as it is not clipped, and where in them that starts.
    void forEachLine(const QRect& pixels, const std::function<void(std::span<QRgb>, QPoint)>& write) const;

private:
    DevicePixels(uchar* bits, qsizetype bytesPerLine, const QRect& clip, const QTransform& transform);

    std::span<QRgb> lineOf(const QRect& pixels, int y) const;

    uchar* m_bits;
    qsizetype m_bytesPerLine;
    QRect m_clip;
    QTransform m_transform;
};

} // namespace tenscope::ui
