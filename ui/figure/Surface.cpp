#include "ui/figure/Surface.h"

#include <QPainter>

namespace tenscope::ui {

void Surface::fill(QPainter& painter) const
{
    if (!transparent) {
        painter.fillRect(QRectF({0, 0}, size).toAlignedRect(), paper());
    }
}

Background backgroundOf(const QPalette& palette)
{
    return palette.color(QPalette::Window).lightness() < 128 ? Background::Dark : Background::Light;
}

QFont figureFont(int pixelSize, QFont::Weight weight)
{
    QFont font({QStringLiteral("Inter"), QStringLiteral("DejaVu Sans")});
    // Shaping would take a tenth of a frame, and turn a label's "->" into an arrow. Scripts that need it still get it.
    font.setStyleHint(QFont::SansSerif, QFont::StyleStrategy(QFont::NoSubpixelAntialias | QFont::PreferNoShaping));
    font.setPixelSize(pixelSize);
    font.setWeight(weight);
    return font;
}

} // namespace tenscope::ui
