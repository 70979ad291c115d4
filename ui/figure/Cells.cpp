#include "ui/figure/Cells.h"

#include "core/render/Readout.h"
#include "ui/figure/Labels.h"
#include "ui/figure/QtText.h"

#include <QPainter>

namespace tenscope::ui {
namespace {

constexpr qreal kLeastCellForGaps = 14;
constexpr QSizeF kLeastCellForText(19, 13);

/// Hairlines in the paper's color, so that neighbors of one color can be counted.
void paintGaps(QPainter& painter, const FigureLayout& layout, const BinGrid& grid)
{
    const QRectF& plot = layout.plot;
    const qreal pixel = 1 / layout.surface.pixelRatio;
    QColor color = layout.surface.paper();
    color.setAlphaF(0.4F);
    for (std::size_t row = 1; row < grid.rows().count(); ++row) {
        painter.fillRect(QRectF(plot.left(), plot.top() + (grid.rows().edge(row) * pixel), plot.width(), pixel), color);
    }
    for (std::size_t column = 1; column < grid.columns().count(); ++column) {
        painter.fillRect(QRectF(plot.left() + (grid.columns().edge(column) * pixel), plot.top(), pixel, plot.height()),
                         color);
    }
}

void paintNumbers(QPainter& painter, const FigureLayout& layout, const Frame& frame, QSizeF cell)
{
    const BinGrid& grid = frame.grid;
    const QFont font =
        figureFont(std::clamp(static_cast<int>(std::min(cell.width() / 4.4, cell.height() * 0.6)), 9, 14));
    const auto letters = static_cast<std::size_t>((cell.width() - 3) / QFontMetricsF(font).horizontalAdvance(u'0'));
    struct Number {
        QRectF cell;
        QString text;
        Color fill;
    };
    std::vector<Number> numbers;
    for (std::size_t row = 0; row < grid.rows().count(); ++row) {
        for (std::size_t column = 0; column < grid.columns().count(); ++column) {
            if (grid.count(row, column) == 0) {
                continue;
            }
            const std::string text = binLabel(frame, {row, column}, letters);
            // With numbers in only some cells, the others would look as if they had none.
            if (text.empty()) {
                return;
            }
            numbers.push_back({layout.toSurface(Interval::of(grid.rows().indicesOf(row)),
                                                Interval::of(grid.columns().indicesOf(column))),
                               toQt(text), frame.palette[frame.scale.shadeOf(grid.number(row, column))]});
        }
    }
    painter.setFont(font);
    for (const Number& number : numbers) {
        // A number that the border cuts could be misread.
        const QRectF extent = painter.boundingRect(number.cell, Qt::AlignCenter, number.text).adjusted(0, 2, 0, -2);
        if (layout.plot.contains(extent)) {
            painter.setPen(contrast(number.fill, 0xffffffff) >= 3.8 ? Qt::white : Qt::black);
            drawLabel(painter, number.cell.center(), Qt::AlignCenter, number.text);
        }
    }
}

} // namespace

QImage imageOf(const Frame& frame)
{
    // The image shares the frame's pixels, and keeps them alive.
    auto* pixels = new cv::Mat(frame.shades);
    QImage image(
        pixels->data, pixels->cols, pixels->rows, static_cast<qsizetype>(pixels->step), QImage::Format_Indexed8,
        [](void* owner) { delete static_cast<cv::Mat*>(owner); }, pixels);
    image.setColorTable({frame.palette.begin(), frame.palette.end()});
    return image;
}

void paintCells(QPainter& painter, const FigureLayout& layout, const Frame& frame)
{
    const QImage image = imageOf(frame);
    if (frame.viewport != layout.viewport || PixelSize{image.width(), image.height()} != layout.plotPixels) {
        const QRectF whole = layout.toSurface(frame.viewport.rows, frame.viewport.columns);
        const QRectF shown = whole & layout.plot;
        const QTransform toImage =
            QTransform::fromScale(image.width() / whole.width(), image.height() / whole.height());
        if (!shown.isEmpty()) {
            painter.drawImage(shown, image, toImage.mapRect(shown.translated(-whole.topLeft())));
        }
        return;
    }
    painter.drawImage(layout.plot, image);

    const BinGrid& grid = frame.grid;
    const QSizeF cell = QSizeF(grid.columns().pixelsPerBin(), grid.rows().pixelsPerBin()) / layout.surface.pixelRatio;
    if (std::min(cell.width(), cell.height()) >= kLeastCellForGaps) {
        paintGaps(painter, layout, grid);
    }
    if (cell.width() >= kLeastCellForText.width() && cell.height() >= kLeastCellForText.height() &&
        grid.quantity().show != Show::Pattern) {
        paintNumbers(painter, layout, frame, cell);
    }
    if (frame.isEmpty()) {
        painter.setFont(figureFont(13));
        painter.setPen(layout.surface.faintInk());
        painter.drawText(layout.plot, Qt::AlignCenter | Qt::TextWordWrap, QStringLiteral("No entries in view"));
    }
}

} // namespace tenscope::ui
