#include "ui/figure/parts/DevicePixels.h"

#include "core/base/Threads.h"

#include <QPaintEngine>
#include <QPainter>

namespace tenscope::ui {
namespace {

/// Each channel times `share` / 255, two at a time.
QRgb dimmed(QRgb color, unsigned share)
{
    constexpr QRgb kEven = 0x00ff00ff;
    const auto pair = [share](QRgb channels) {
        const QRgb product = (channels & kEven) * share;
        return ((product + ((product >> 8U) & kEven) + 0x00800080) >> 8U) & kEven;
    };
    return pair(color) | (pair(color >> 8U) << 8U);
}

} // namespace

DevicePixels::DevicePixels(uchar* bits, qsizetype bytesPerLine, const QRect& clip, const QTransform& transform)
    : m_bits(bits), m_bytesPerLine(bytesPerLine), m_clip(clip), m_transform(transform)
{
}

std::optional<DevicePixels> DevicePixels::of(const QPainter& painter)
{
    const QPaintEngine& engine = *painter.paintEngine();
    const auto* image = dynamic_cast<const QImage*>(engine.paintDevice());
    const QRegion clip = engine.systemClip();
    const QTransform transform = painter.deviceTransform();
    if (image == nullptr ||
        (image->format() != QImage::Format_RGB32 && image->format() != QImage::Format_ARGB32_Premultiplied) ||
        clip.rectCount() > 1 || painter.hasClipping() || transform.type() > QTransform::TxScale ||
        std::min(transform.m11(), transform.m22()) <= 0 || painter.opacity() < 1 ||
        painter.compositionMode() != QPainter::CompositionMode_SourceOver ||
        painter.testRenderHint(QPainter::Antialiasing)) {
        return std::nullopt;
    }
    // bits() could detach the image from the memory that the painter has.
    return DevicePixels(const_cast<uchar*>(image->constBits()), image->bytesPerLine(),
                        clip.isEmpty() ? image->rect() : clip.boundingRect() & image->rect(), transform);
}

std::optional<QRect> DevicePixels::exactly(const QRectF& place) const
{
    const QRectF pixels = m_transform.mapRect(place);
    return pixels == QRectF(pixels.toRect()) ? std::optional(pixels.toRect()) : std::nullopt;
}

std::span<QRgb> DevicePixels::lineOf(const QRect& pixels, int y) const
{
    return {reinterpret_cast<QRgb*>(m_bits + (y * m_bytesPerLine)) + pixels.left(),
            static_cast<std::size_t>(pixels.width())};
}

void DevicePixels::fill(const QRectF& place, const QColor& color) const
{
    const QRectF exact = m_transform.mapRect(place);
    const QPoint corner = exact.topLeft().toPoint();
    const QPoint extent = exact.bottomRight().toPoint() - corner;
    const QRect rounded(corner, QSize(extent.x(), extent.y()));
    const QRect pixels = rounded.isEmpty() ? QRect() : rounded & m_clip;
    const QRgb over = qPremultiply(color.rgba64()).toArgb32();
    const unsigned under = 255 - qAlpha(over);
    for (int y = pixels.top(); y <= pixels.bottom(); ++y) {
        for (QRgb& pixel : lineOf(pixels, y)) {
            pixel = under == 0 ? over : over + dimmed(pixel, under);
        }
    }
}

void DevicePixels::forEachLine(const QRect& pixels, const std::function<void(std::span<QRgb>, QPoint)>& write) const
{
    constexpr int kLeastShare = 1 << 15;
    const QRect shown = pixels & m_clip;
    if (shown.isEmpty()) {
        return;
    }
    forEachOnAllThreads(shown.height(), (kLeastShare / shown.width()) + 1, [&](int line) {
        const int y = shown.top() + line;
        write(lineOf(shown, y), QPoint(shown.left(), y) - pixels.topLeft());
    });
}

} // namespace tenscope::ui
