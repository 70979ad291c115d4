#include "ui/figure/parts/CellNumbers.h"

#include "core/render/Readout.h"
#include "ui/figure/QtText.h"

#include <QPainter>
#include <QStaticText>

#include <unordered_map>

namespace tenscope::ui {
namespace {

constexpr QSizeF kLeastCellForText(19, 13);

struct CellNumbers {
    std::vector<std::pair<BinPlace, std::string>> labels;
    std::size_t mostLetters = 1;
};

/// Nothing, as soon as one takes more letters than there is room for.
std::optional<CellNumbers> cellNumbersOf(const Frame& frame, int digits, std::size_t room)
{
    const BinGrid& grid = frame.grid;
    CellNumbers numbers;
    for (std::size_t row = 0; row < grid.rows().count(); ++row) {
        for (std::size_t column = 0; column < grid.columns().count(); ++column) {
            if (grid.count(row, column) == 0) {
                continue;
            }
            const std::string text = binLabel(frame, {row, column}, digits);
            if (text.size() > room) {
                return std::nullopt;
            }
            numbers.mostLetters = std::max(numbers.mostLetters, text.size());
            numbers.labels.emplace_back(BinPlace{row, column}, text);
        }
    }
    return numbers;
}

void writeCellNumbers(QPainter& painter, const FigureLayout& layout, const Frame& frame, const CellNumbers& numbers)
{
    const BinGrid& grid = frame.grid;
    const QFontMetricsF metrics = painter.fontMetrics();
    std::array<QPen, std::tuple_size_v<Palette>> pens;
    std::ranges::transform(frame.palette, pens.begin(), [white = QPen(Qt::white), black = QPen(Qt::black)](Color fill) {
        return contrast(fill, 0xffffffff) >= 3.8 ? white : black;
    });
    // Thousands of cells have few different texts, and each is laid out once.
    std::unordered_map<std::string_view, std::pair<QStaticText, qreal>> laidOut;
    for (const auto& [bin, label] : numbers.labels) {
        auto& [text, width] = laidOut[label];
        if (width == 0) {
            text.setText(toQt(label));
            text.setTextFormat(Qt::PlainText);
            width = metrics.horizontalAdvance(text.text());
        }
        const QRectF place = layout.toSurface(Interval::of(grid.rows().indicesOf(bin.row)),
                                              Interval::of(grid.columns().indicesOf(bin.column)));
        // A number that the border cuts could be misread.
        QRectF box(0, 0, width, metrics.height());
        box.moveCenter(place.center());
        if (layout.plot.contains(box.adjusted(0, 2, 0, -2))) {
            painter.setPen(pens[frame.scale.shadeOf(grid.shownNumber(bin.row, bin.column))]);
            painter.drawStaticText(box.topLeft(), text);
        }
    }
}

} // namespace

// One style for all cells: with numbers in only some, the others would look as if they had none. Digits beyond the
// third are given up before the font shrinks.
void paintCellNumbers(QPainter& painter, const FigureLayout& layout, const Frame& frame, QSizeF cell)
{
    if (cell.width() < kLeastCellForText.width() || cell.height() < kLeastCellForText.height() || frame.isPattern() ||
        frame.scale.showsKinds) {
        return;
    }
    constexpr int kSmallest = 9;
    constexpr qreal kLetterWidth = 0.62;
    const int largest = std::clamp(static_cast<int>(std::min(cell.width(), cell.height()) * 0.45), kSmallest, 14);
    const qreal lettersTimesSize = (cell.width() - 4) / kLetterWidth;
    for (const int digits : {7, 5, 4, 3, 2}) {
        const int least = digits > 3 ? std::min(largest, 12) : kSmallest;
        if (const auto numbers = cellNumbersOf(frame, digits, static_cast<std::size_t>(lettersTimesSize / least))) {
            const auto fitting = static_cast<int>(lettersTimesSize / static_cast<qreal>(numbers->mostLetters));
            painter.setFont(layout.surface.font(std::min(fitting, largest)));
            writeCellNumbers(painter, layout, frame, *numbers);
            return;
        }
    }
}

} // namespace tenscope::ui
