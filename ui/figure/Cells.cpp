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

std::vector<BinPlace> filledBins(const BinGrid& grid)
{
    std::vector<BinPlace> bins;
    for (std::size_t row = 0; row < grid.rows().count(); ++row) {
        for (std::size_t column = 0; column < grid.columns().count(); ++column) {
            if (grid.count(row, column) > 0) {
                bins.push_back({row, column});
            }
        }
    }
    return bins;
}

struct NumberStyle {
    int digits;
    int fontSize;
};

/// One style for all cells: with numbers in only some, the others would look as if they had none. Digits beyond the
/// third are given up before the font shrinks.
std::optional<NumberStyle> chooseNumberStyle(const Frame& frame, const std::vector<BinPlace>& bins, QSizeF cell)
{
    constexpr int kSmallest = 9;
    constexpr qreal kLetterWidth = 0.62;
    const int largest = std::clamp(static_cast<int>(std::min(cell.width(), cell.height()) * 0.45), kSmallest, 14);
    for (const int digits : {7, 5, 4, 3, 2}) {
        std::size_t letters = 1;
        for (const BinPlace bin : bins) {
            letters = std::max(letters, binLabel(frame, bin, digits).size());
        }
        const int fitting =
            std::min(static_cast<int>((cell.width() - 4) / (kLetterWidth * static_cast<qreal>(letters))), largest);
        if (fitting >= (digits > 3 ? std::min(largest, 12) : kSmallest)) {
            return NumberStyle{digits, fitting};
        }
    }
    return std::nullopt;
}

void paintNumbers(QPainter& painter, const FigureLayout& layout, const Frame& frame, QSizeF cell)
{
    const BinGrid& grid = frame.grid;
    const std::vector<BinPlace> bins = filledBins(grid);
    const auto style = chooseNumberStyle(frame, bins, cell);
    if (!style) {
        return;
    }
    painter.setFont(figureFont(style->fontSize));
    for (const BinPlace bin : bins) {
        const QString text = toQt(binLabel(frame, bin, style->digits));
        const QRectF place = layout.toSurface(Interval::of(grid.rows().indicesOf(bin.row)),
                                              Interval::of(grid.columns().indicesOf(bin.column)));
        // A number that the border cuts could be misread.
        if (layout.plot.contains(painter.boundingRect(place, Qt::AlignCenter, text).adjusted(0, 2, 0, -2))) {
            const Color fill = frame.palette[frame.scale.shadeOf(grid.shownNumber(bin.row, bin.column))];
            painter.setPen(contrast(fill, 0xffffffff) >= 3.8 ? Qt::white : Qt::black);
            drawLabel(painter, place.center(), Qt::AlignCenter, text);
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
    QImage image = imageOf(frame);
    if (frame.marks.overlays.contains(Overlay::Centers)) {
        image.setColor(shade::kAbsent, qRgba(0, 0, 0, 0));
    }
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
