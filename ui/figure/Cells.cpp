#include "ui/figure/Cells.h"

#include "core/render/Readout.h"
#include "ui/figure/QtText.h"

#include <QPaintEngine>
#include <QPainter>

namespace tenscope::ui {
namespace {

constexpr qreal kLeastCellForGaps = 14;
constexpr QSizeF kLeastCellForText(19, 13);

/// Hairlines in the paper's color, so that neighbors of one color can be counted. A painter would share out each line
/// among Qt's threads, which takes longer than all the rest of a frame.
QImage withGaps(QImage image, const BinGrid& grid, QRgb paper)
{
    image.convertTo(image.hasAlphaChannel() ? QImage::Format_ARGB32 : QImage::Format_RGB32);
    const auto lineAt = [&](int y) { return std::span(reinterpret_cast<QRgb*>(image.scanLine(y)), image.width()); };
    const auto fade = [paper](QRgb& color) {
        const auto mixed = [&](int (*channel)(QRgb)) { return ((3 * channel(color)) + (2 * channel(paper))) / 5; };
        color = qRgba(mixed(qRed), mixed(qGreen), mixed(qBlue), qAlpha(color));
    };
    for (std::size_t row = 1; row < grid.rows().count(); ++row) {
        std::ranges::for_each(lineAt(grid.rows().edge(row)), fade);
    }
    for (int y = 0; y < image.height(); ++y) {
        const std::span<QRgb> line = lineAt(y);
        for (std::size_t column = 1; column < grid.columns().count(); ++column) {
            fade(line[grid.columns().edge(column)]);
        }
    }
    return image;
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
    const QFontMetricsF metrics = painter.fontMetrics();
    for (const BinPlace bin : bins) {
        const QString text = toQt(binLabel(frame, bin, style->digits));
        const QRectF place = layout.toSurface(Interval::of(grid.rows().indicesOf(bin.row)),
                                              Interval::of(grid.columns().indicesOf(bin.column)));
        // A number that the border cuts could be misread.
        QRectF box(0, 0, metrics.horizontalAdvance(text), metrics.height());
        box.moveCenter(place.center());
        if (layout.plot.contains(box.adjusted(0, 2, 0, -2))) {
            const Color fill = frame.palette[frame.scale.shadeOf(grid.shownNumber(bin.row, bin.column))];
            painter.setPen(contrast(fill, 0xffffffff) >= 3.8 ? Qt::white : Qt::black);
            painter.drawText(box.topLeft() + QPointF(0, metrics.ascent()), text);
        }
    }
}

} // namespace

QImage imageOf(const cv::Mat& pixels)
{
    auto* owner = new cv::Mat(pixels);
    return {owner->data,
            owner->cols,
            owner->rows,
            static_cast<qsizetype>(owner->step),
            QImage::Format_Indexed8,
            [](void* kept) { delete static_cast<cv::Mat*>(kept); },
            owner};
}

QImage imageOf(const Frame& frame, const Surface& surface)
{
    QImage image = imageOf(frame.shades);
    QList<QRgb> colors(frame.palette.begin(), frame.palette.end());
    colors[shade::kAbsent] &=
        surface.transparent || frame.marks.overlays.contains(Overlay::Centers) ? RGB_MASK : ~QRgb{0};
    image.setColorTable(colors);
    return image;
}

void drawPixels(QPainter& painter, const QRectF& place, const QImage& image)
{
    if (painter.paintEngine()->type() == QPaintEngine::Raster) {
        // Converting it first is quicker than blending through its color table.
        painter.drawImage(place, image.convertToFormat(image.hasAlphaChannel() ? QImage::Format_ARGB32_Premultiplied
                                                                               : QImage::Format_RGB32));
        return;
    }
    // A PDF cannot forbid its viewers to smooth an image, but it can leave them little to smooth.
    constexpr int kMostSide = 4096;
    const int times = painter.paintEngine()->type() == QPaintEngine::Pdf
                          ? std::clamp(kMostSide / std::max(image.width(), image.height()), 1, 4)
                          : 1;
    painter.drawImage(place, times > 1 ? image.scaled(image.size() * times) : image);
}

void drawInPlot(QPainter& painter, const FigureLayout& layout, const Viewport& viewport, const QImage& image)
{
    if (viewport == layout.viewport) {
        drawPixels(painter, layout.plot, image);
        return;
    }
    const QRectF whole = layout.toSurface(viewport.rows, viewport.columns);
    const QTransform toImage = QTransform::fromScale(image.width() / whole.width(), image.height() / whole.height());
    if (const QRectF shown = whole & layout.plot; !shown.isEmpty()) {
        painter.drawImage(shown, image, toImage.mapRect(shown.translated(-whole.topLeft())));
    }
}

void paintCells(QPainter& painter, const FigureLayout& layout, const Frame& frame)
{
    const QImage image = imageOf(frame, layout.surface);
    if (frame.viewport != layout.viewport || PixelSize{frame.shades.cols, frame.shades.rows} != layout.plotPixels) {
        drawInPlot(painter, layout, frame.viewport, image);
        return;
    }
    const BinGrid& grid = frame.grid;
    const QSizeF cell = QSizeF(grid.columns().pixelsPerBin(), grid.rows().pixelsPerBin()) / layout.surface.pixelRatio;
    const bool hasGaps = std::min(cell.width(), cell.height()) >= kLeastCellForGaps;
    drawPixels(painter, layout.plot, hasGaps ? withGaps(image, grid, layout.surface.paper().rgb()) : image);
    if (cell.width() >= kLeastCellForText.width() && cell.height() >= kLeastCellForText.height() &&
        grid.quantity().show != Show::Pattern && !frame.scale.showsKinds) {
        paintNumbers(painter, layout, frame, cell);
    }
    if (frame.isEmpty()) {
        painter.setFont(figureFont(13));
        painter.setPen(layout.surface.faintInk());
        painter.drawText(layout.plot, Qt::AlignCenter | Qt::TextWordWrap, QStringLiteral("No entries in view"));
    }
}

} // namespace tenscope::ui
