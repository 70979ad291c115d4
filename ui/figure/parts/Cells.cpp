#include "ui/figure/parts/Cells.h"

#include "ui/figure/parts/CellNumbers.h"
#include "ui/figure/parts/DevicePixels.h"

#include <QPaintEngine>
#include <QPainter>

namespace tenscope::ui {
namespace {

constexpr qreal kLeastCellForGaps = 14;

/// Changes a line of an image, in 32 bits, that starts at some pixel.
using Retouch = std::function<void(std::span<QRgb> line, QPoint start)>;

/// Hairlines in the paper's color, so that neighbors of one color can be counted. A painter would share out each line
/// among Qt's threads, which takes longer than all the rest of a frame.
void addGaps(std::span<QRgb> line, QPoint start, const BinGrid& grid, QRgb paper)
{
    const auto fade = [paper](QRgb& color) {
        const auto mixed = [&](int (*channel)(QRgb)) { return ((3 * channel(color)) + (2 * channel(paper))) / 5; };
        color = qRgba(mixed(qRed), mixed(qGreen), mixed(qBlue), qAlpha(color));
    };
    if (start.y() > 0 && grid.rows().edge(grid.rows().binAtPixel(start.y())) == start.y()) {
        std::ranges::for_each(line, fade);
    }
    for (std::size_t column = 1; column < grid.columns().count(); ++column) {
        if (const int x = grid.columns().edge(column) - start.x(); x >= 0 && x < std::ssize(line)) {
            fade(line[x]);
        }
    }
}

/// Gives the lines of an eight-bit image in 32 bits. This is quicker than Qt's own look-up of colors.
class LineColorer {
public:
    LineColorer(const QImage& image, const Retouch& retouch) : m_image(image), m_retouch(retouch)
    {
        std::ranges::copy(image.colorTable(), m_colors.begin());
    }

    void operator()(std::span<QRgb> line, QPoint start) const
    {
        const uchar* shade = m_image.constScanLine(start.y()) + start.x();
#pragma GCC unroll 8
        for (QRgb& pixel : line) {
            pixel = m_colors[*shade++];
        }
        if (m_retouch) {
            m_retouch(line, start);
        }
    }

private:
    const QImage& m_image;
    const Retouch& m_retouch;
    std::array<QRgb, 256> m_colors{};
};

/// Some rows of an image, in 32 bits.
QImage bandOf(const QImage& image, int top, int rows, const Retouch& retouch)
{
    if (image.format() != QImage::Format_Indexed8) {
        return image.copy(0, top, image.width(), rows);
    }
    QImage band(image.width(), rows, image.hasAlphaChannel() ? QImage::Format_ARGB32 : QImage::Format_RGB32);
    const LineColorer color(image, retouch);
    for (int y = 0; y < rows; ++y) {
        color(std::span(reinterpret_cast<QRgb*>(band.scanLine(y)), image.width()), {0, top + y});
    }
    return band;
}

/// The format that the raster engine draws quickest.
QImage readyToDraw(const QImage& image)
{
    return image.convertToFormat(image.hasAlphaChannel() ? QImage::Format_ARGB32_Premultiplied : QImage::Format_RGB32);
}

/// Converting an image first is quicker than blending through its color table, and a band of it stays in the cache.
/// Bands that are scaled, or lie between pixels, could leave seams.
void drawInBands(QPainter& painter, const QRectF& place, const QImage& image, const Retouch& retouch)
{
    constexpr int kBandRows = 16;
    const QRectF onDevice = painter.deviceTransform().mapRect(place);
    const int rows = onDevice == QRectF(onDevice.topLeft().toPoint(), image.size()) ? kBandRows : image.height();
    const qreal rowHeight = place.height() / image.height();
    for (int top = 0; top < image.height(); top += rows) {
        const QImage band = readyToDraw(bandOf(image, top, std::min(rows, image.height() - top), retouch));
        painter.drawImage(
            QRectF(place.left(), place.top() + (top * rowHeight), place.width(), band.height() * rowHeight), band);
    }
}

void drawRetouched(QPainter& painter, const QRectF& place, const QImage& image, const Retouch& retouch)
{
    const bool isPlain = image.format() == QImage::Format_Indexed8 && !image.hasAlphaChannel();
    const auto device = isPlain ? DevicePixels::of(painter) : std::nullopt;
    if (const auto pixels = device ? device->exactly(place) : std::nullopt; pixels && pixels->size() == image.size()) {
        device->forEachLine(*pixels, LineColorer(image, retouch));
        return;
    }
    if (painter.paintEngine()->type() == QPaintEngine::Raster) {
        drawInBands(painter, place, image, retouch);
        return;
    }
    // A PDF cannot forbid its viewers to smooth an image, but it can leave them little to smooth.
    constexpr int kMostSide = 4096;
    const int times = painter.paintEngine()->type() == QPaintEngine::Pdf
                          ? std::clamp(kMostSide / std::max(image.width(), image.height()), 1, 4)
                          : 1;
    painter.drawImage(place,
                      (retouch ? bandOf(image, 0, image.height(), retouch) : image).scaled(image.size() * times));
}

bool isMadeFor(const FigureLayout& layout, const Frame& frame)
{
    return frame.viewport == layout.viewport && PixelSize{frame.shades.cols, frame.shades.rows} == layout.plotPixels;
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
    const bool isAbsentMarked = frame.palette[shade::kAbsent] != frame.palette[shade::kPaper];
    colors[shade::kAbsent] &=
        (surface.transparent && !isAbsentMarked) || frame.marks.overlays.contains(Overlay::Centers) ? RGB_MASK
                                                                                                    : ~QRgb{0};
    image.setColorTable(colors);
    return image;
}

void drawPixels(QPainter& painter, const QRectF& place, const QImage& image)
{
    drawRetouched(painter, place, image, {});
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
        painter.drawImage(shown, readyToDraw(image), toImage.mapRect(shown.translated(-whole.topLeft())));
    }
}

QRect coveredByCells(const FigureLayout& layout, const Frame& frame)
{
    const bool covers = isMadeFor(layout, frame) && !imageOf(frame, layout.surface).hasAlphaChannel();
    return covers ? layout.plot.toAlignedRect().adjusted(2, 2, -2, -2) : QRect();
}

void paintCells(QPainter& painter, const FigureLayout& layout, const Frame& frame)
{
    const QImage image = imageOf(frame, layout.surface);
    if (!isMadeFor(layout, frame)) {
        drawInPlot(painter, layout, frame.viewport, image);
        return;
    }
    const BinGrid& grid = frame.grid;
    const QSizeF cell = QSizeF(grid.columns().pixelsPerBin(), grid.rows().pixelsPerBin()) / layout.surface.pixelRatio;
    // A filled picture reads as a field of color, which a grid would break up.
    const bool hasGaps = !frame.scale.isFilled() &&
                         std::min(cell.width(), cell.height()) >= kLeastCellForGaps / (frame.scale.onlyNumber ? 2 : 1);
    const auto gaps = [&grid, paper = layout.surface.paper().rgb()](std::span<QRgb> line, QPoint start) {
        addGaps(line, start, grid, paper);
    };
    drawRetouched(painter, layout.plot, image, hasGaps ? gaps : Retouch());
    paintCellNumbers(painter, layout, frame, cell);
    if (frame.isEmpty()) {
        painter.setFont(layout.surface.font(13));
        painter.setPen(layout.surface.faintInk());
        painter.drawText(layout.plot, Qt::AlignCenter | Qt::TextWordWrap, QStringLiteral("No entries in view"));
    }
}

} // namespace tenscope::ui
