#include "ui/widgets/Glyphs.h"

#include <QApplication>
#include <QIconEngine>
#include <QPainter>
#include <QPalette>

namespace tenscope::ui {
namespace {

class GlyphEngine final : public QIconEngine {
public:
    explicit GlyphEngine(Glyph glyph) : m_glyph(glyph) {}

    QIconEngine* clone() const override { return new GlyphEngine(m_glyph); }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override
    {
        QPixmap result(size);
        result.fill(Qt::transparent);
        QPainter painter(&result);
        paint(&painter, result.rect(), mode, state);
        return result;
    }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override
    {
        const QColor color = QApplication::palette().color(
            mode == QIcon::Disabled ? QPalette::Disabled : QPalette::Active, QPalette::Text);
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        painter->translate(rect.topLeft());
        painter->scale(rect.width() / 16.0, rect.height() / 16.0);
        painter->setPen(QPen(color, 1.3, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        painter->setBrush(m_glyph == Glyph::Dice ? QBrush() : QBrush(color));
        if (m_glyph == Glyph::Previous || m_glyph == Glyph::Back) {
            painter->setTransform({-1, 0, 0, 1, 16, 0}, true);
        }
        switch (m_glyph) {
        case Glyph::Previous:
        case Glyph::Next:
            painter->drawLines(QList<QLineF>{{4.5, 4, 8.5, 8}, {8.5, 8, 4.5, 12}, {11.5, 4, 11.5, 12}});
            break;
        case Glyph::Back:
        case Glyph::Forward: painter->drawLines(QList<QLineF>{{3, 8, 13, 8}, {9, 4, 13, 8}, {9, 12, 13, 8}}); break;
        case Glyph::Play: painter->drawPolygon(QPolygonF({{5, 3.5}, {12, 8}, {5, 12.5}})); break;
        case Glyph::Pause: painter->drawRects(QList<QRectF>{{4.5, 3.5, 2, 9}, {9.5, 3.5, 2, 9}}); break;
        case Glyph::Close: painter->drawLines(QList<QLineF>{{4.5, 4.5, 11.5, 11.5}, {11.5, 4.5, 4.5, 11.5}}); break;
        case Glyph::Lock:
            painter->setBrush(state == QIcon::On ? QBrush(color) : QBrush());
            painter->drawRoundedRect(QRectF(2, 8, 9, 6), 1, 1);
            painter->drawArc(QRectF(state == QIcon::On ? 3.5 : 8.5, 2, 6, 11), 0, 180 * 16);
            break;
        case Glyph::Dice:
            painter->drawRoundedRect(QRectF(1.5, 1.5, 13, 13), 2.5, 2.5);
            painter->setPen(QPen(color, 2.3, Qt::SolidLine, Qt::RoundCap));
            painter->drawPoints(QPolygonF({{5, 5}, {11, 5}, {8, 8}, {5, 11}, {11, 11}}));
            break;
        case Glyph::Plus: painter->drawLines(QList<QLineF>{{8, 3.5, 8, 12.5}, {3.5, 8, 12.5, 8}}); break;
        case Glyph::Peak:
            painter->drawRects(QList<QRectF>{{3, 9.5, 1.2, 3.5}, {7.4, 3, 1.2, 10}, {11.8, 8, 1.2, 5}});
            break;
        case Glyph::List: painter->drawLines(QList<QLineF>{{5, 6.5, 8, 9.5}, {8, 9.5, 11, 6.5}}); break;
        case Glyph::Grid:
            painter->drawRects(QList<QRectF>{{3.5, 3.5, 3, 3}, {9.5, 3.5, 3, 3}, {3.5, 9.5, 3, 3}, {9.5, 9.5, 3, 3}});
            break;
        case Glyph::Colors:
            for (int part = 0; const QRgb shade : {0x46327eU, 0x277f8eU, 0x4ac16dU, 0xf4e32aU}) {
                painter->fillRect(QRectF(1 + (3.5 * part++), 3, 3.6, 10), QColor(shade));
            }
            break;
        case Glyph::Sidebar:
            painter->setBrush(Qt::NoBrush);
            painter->drawRoundedRect(QRectF(1.5, 2.5, 13, 11), 1.5, 1.5);
            painter->fillRect(QRectF(9.5, 2.5, state == QIcon::On ? 5 : 1.2, 11), color);
            break;
        }
        painter->restore();
    }

private:
    Glyph m_glyph;
};

} // namespace

QIcon glyphIcon(Glyph glyph)
{
    return QIcon(new GlyphEngine(glyph));
}

} // namespace tenscope::ui
