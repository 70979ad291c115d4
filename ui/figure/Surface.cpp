#include "ui/figure/Surface.h"

#include "ui/figure/parts/DevicePixels.h"

#include <QFontMetricsF>
#include <QPaintEngine>
#include <QPainter>

namespace tenscope::ui {

void Surface::fill(QPainter& painter, const QRect& covered) const
{
    if (transparent) {
        return;
    }
    // In a vector picture, a viewer would show the joints.
    const bool inParts = painter.paintEngine()->type() == QPaintEngine::Raster;
    const auto device = DevicePixels::of(painter);
    for (const QRect& part : QRegion(QRectF({0, 0}, size).toAlignedRect()) - (inParts ? covered : QRect())) {
        if (const auto pixels = device ? device->exactly(part) : std::nullopt) {
            device->forEachLine(
                *pixels, [color = paper().rgb()](std::span<QRgb> line, QPoint) { std::ranges::fill(line, color); });
        } else {
            painter.fillRect(part, paper());
        }
    }
}

Background backgroundOf(const QPalette& palette)
{
    return palette.color(QPalette::Window).lightness() < 128 ? Background::Dark : Background::Light;
}

qreal Surface::widthOf(const QString& text, int pixelSize) const
{
    return std::ceil(QFontMetricsF(font(pixelSize)).horizontalAdvance(text));
}

QFont Surface::font(int pixelSize, QFont::Weight weight) const
{
    QFont font({family.isEmpty() ? QStringLiteral("Inter") : family, QStringLiteral("DejaVu Sans")});
    // A generic name is no family, so Qt would pass over it to the next.
    const bool isSerif = family.compare(u"serif", Qt::CaseInsensitive) == 0;
    const bool isFixed = family.compare(u"monospace", Qt::CaseInsensitive) == 0;
    if (isSerif || isFixed) {
        font.setFamilies({family});
    }
    // Shaping would take a tenth of a frame, and turn a label's "->" into an arrow. Scripts that need it still get it.
    font.setStyleHint(isSerif ? QFont::Serif : (isFixed ? QFont::Monospace : QFont::SansSerif),
                      QFont::StyleStrategy(QFont::NoSubpixelAntialias | QFont::PreferNoShaping));
    font.setPixelSize(pixelSize);
    font.setWeight(weight);
    return font;
}

} // namespace tenscope::ui
