#include "core/render/Readout.h"
#include "core/render/layouts/Pairs.h"
#include "core/render/view/ViewEdits.h"
#include "core/tensor/Naming.h"
#include "ui/figure/QtText.h"
#include "ui/figure/parts/Labels.h"
#include "ui/figure/parts/ProfileFigure.h"
#include "ui/figure/scenes/PanelScene.h"

#include <QPainter>

namespace tenscope::ui {
namespace {

/// The panels above the diagonal of a square of modes, and the profiles on it. A panel's rows are the mode at its left,
/// and its columns the mode below it.
class PairsScene final : public PanelScene {
public:
    PairsScene(const SceneRequest& request, const Context& context)
        : PanelScene(request.surface), m_tensor(request.loaded.tensor), m_selection(request.plane.selection),
          m_pairs(request.frames(pixelsOf(cell({0, 0}).size())), summedPart(request.view, request.loaded), context)
    {
    }

    const Frame& key() const override { return keyOf(m_pairs.panels); }

    QString hint() const override
    {
        return QObject::tr(
            "Drag to filter the others, and click a histogram to clear it. Double-click to open a pair.");
    }

    Spot spotAt(QPointF position) const override
    {
        const auto place = placeAt(position);
        if (!place) {
            return {};
        }
        if (place->row != place->column) {
            return spotInPanel(cell(*place), m_pairs.panel(place->row, place->column), position);
        }
        const auto bin = histogram(place->row).binNear(position.x(), 2);
        return {bin ? toQt(m_pairs.profiles[place->row].describe(*bin, m_tensor->info(), place->row)) : QString()};
    }

    View clicked(const View& view, QPointF position) const override
    {
        const auto place = placeAt(position);
        return place && place->row == place->column ? withChoice(view, order(), place->row, {}) : view;
    }

    View opened(const View& view, QPointF position) const override
    {
        const auto place = placeAt(position);
        return place && place->row != place->column ? withAxes(view, order(), place->row, place->column) : view;
    }

    View dragged(const View& atStart, QPointF from, QPointF to) const override
    {
        const auto place = placeAt(from);
        if (!place) {
            return atStart;
        }
        const QRectF area = cell(*place);
        const QRectF box = QRectF(from, to).normalized().translated(-area.topLeft());
        const auto narrowed = [&](const View& view, std::size_t mode, qreal first, qreal last) {
            return withChoice(view, order(), mode, {rangeBetween(first, last, m_tensor->shape()[mode])});
        };
        const View view = narrowed(atStart, place->column, box.left() / area.width(), box.right() / area.width());
        return place->row == place->column
                   ? view
                   : narrowed(view, place->row, box.top() / area.height(), box.bottom() / area.height());
    }

private:
    struct Place {
        std::size_t row;
        std::size_t column;
    };

    static constexpr qreal kTextHeight = 15;

    std::size_t order() const { return m_tensor->order(); }

    QRectF cell(Place place) const
    {
        const QSizeF pitch = stage().size() / static_cast<qreal>(order());
        if (std::min(pitch.width(), pitch.height()) < 10) {
            throw LimitError("the pairs of " + counted(order(), "mode", "modes") +
                             " do not fit a picture of this size");
        }
        const qreal gap = std::min(pitch.height() / 8, 7.0);
        return onWholePixels({stage().topLeft() + QPointF(static_cast<qreal>(place.column) * pitch.width(),
                                                          static_cast<qreal>(place.row) * pitch.height()),
                              pitch - QSizeF(gap, gap)});
    }

    std::optional<Place> placeAt(QPointF position) const
    {
        for (std::size_t column = 0; column < order(); ++column) {
            for (std::size_t row = 0; row <= column; ++row) {
                if (cell({row, column}).contains(position)) {
                    return Place{row, column};
                }
            }
        }
        return std::nullopt;
    }

    bool hasRoomForText() const { return cell({0, 0}).height() >= 3 * kTextHeight; }

    ProfileFigure histogram(std::size_t mode) const
    {
        const qreal text = hasRoomForText() ? kTextHeight : 0;
        return {surface(), cell({mode, mode}).adjusted(0, text + 2, 0, -text), Qt::Horizontal, m_pairs.profiles[mode],
                Interval::of({0, m_tensor->shape()[mode]})};
    }

    QString details() const override
    {
        QStringList parts{QObject::tr("every pair of modes, and %1 per index").arg(toQt(m_pairs.profiles[0].label()))};
        for (std::size_t mode = 0; mode < order(); ++mode) {
            if (m_selection[mode].size() < m_tensor->shape()[mode]) {
                parts.append(toQt(isolated(m_tensor->modeName(mode)) + " = " + formatRange(m_selection[mode])));
            }
        }
        int shift = 0;
        for (const Frame& panel : m_pairs.panels) {
            shift = std::max({shift, panel.grid.rows().shift(), panel.grid.columns().shift()});
        }
        if (shift > 0) {
            parts.append(QObject::tr("bins of up to %1 indices").arg(toQt(formatCount(std::uint64_t{1} << shift))));
        }
        return parts.join(QStringLiteral("  ·  "));
    }

    void paintDiagonal(QPainter& painter, std::size_t mode) const
    {
        const QRectF area = cell({mode, mode});
        const std::uint64_t size = m_tensor->shape()[mode];
        const ProfileFigure figure = histogram(mode);
        figure.paint(painter, m_selection[mode]);
        painter.setPen(surface().ink());
        painter.setFont(surface().font(hasRoomForText() ? 12 : 9, QFont::DemiBold));
        if (!hasRoomForText()) {
            drawLabel(painter, {area.left() - 3, area.center().y()}, Qt::AlignRight | Qt::AlignVCenter,
                      QString::number(toUser(mode)));
            return;
        }
        const QFontMetricsF metrics(painter.font());
        const QString name = metrics.elidedText(toQt(m_tensor->modeName(mode)), Qt::ElideMiddle, area.width());
        drawLabel(painter, area.topLeft(), Qt::AlignLeft | Qt::AlignTop, name);
        painter.setPen(surface().faintInk());
        painter.setFont(surface().font(10));
        const QString most = QObject::tr("up to %1").arg(toQt(formatRounded(figure.extreme(), 3)));
        // Of a mode in bins, the peak is only a mean.
        if (m_pairs.profiles[mode].axis.shift() == 0 &&
            metrics.horizontalAdvance(name) + QFontMetricsF(painter.font()).horizontalAdvance(most) + 6 <
                area.width()) {
            drawLabel(painter, area.topRight() + QPointF(0, 2), Qt::AlignRight | Qt::AlignTop, most);
        }
        const QString last = toQt(formatCount(toUser(size - 1)));
        const qreal left = area.width() - QFontMetricsF(painter.font()).horizontalAdvance(last);
        if (left > 16) {
            drawLabel(painter, area.bottomLeft(), Qt::AlignLeft | Qt::AlignBottom, QString::number(toUser(0)));
        }
        if (left >= 0) {
            drawLabel(painter, area.bottomRight(), Qt::AlignRight | Qt::AlignBottom, last);
        }
    }

    /// Veils what lies outside the selection of the panel's own modes.
    void paintSelection(QPainter& painter, Place place) const
    {
        const QRectF area = cell(place);
        const auto pointOf = [&](std::uint64_t row, std::uint64_t column) {
            const Shape& shape = m_tensor->shape();
            return area.topLeft() +
                   QPointF(static_cast<qreal>(column) / static_cast<qreal>(shape[place.column]) * area.width(),
                           static_cast<qreal>(row) / static_cast<qreal>(shape[place.row]) * area.height());
        };
        const IndexRange rows = m_selection[place.row];
        const IndexRange columns = m_selection[place.column];
        const QRectF box(pointOf(rows.begin, columns.begin), pointOf(rows.end, columns.end));
        if (box != area) {
            QColor veil = surface().paper();
            veil.setAlphaF(0.6F);
            for (const QRect& part : QRegion(area.toAlignedRect()).subtracted(box.toAlignedRect())) {
                painter.fillRect(QRectF(part) & area, veil);
            }
            drawBorder(painter, QRectF(box.toAlignedRect()) & area, surface().accent());
        }
    }

    void paintContent(QPainter& painter) const override
    {
        for (std::size_t column = 0; column < order(); ++column) {
            paintDiagonal(painter, column);
            for (std::size_t row = 0; row < column; ++row) {
                paintPanel(painter, cell({row, column}), m_pairs.panel(row, column));
                paintSelection(painter, {row, column});
            }
        }
    }

    QRectF content() const override { return stage().adjusted(0, 0, -6, -6); }

    TensorPtr m_tensor;
    Selection m_selection;
    Pairs m_pairs;
};

} // namespace

ScenePtr makePairsScene(const SceneRequest& request, const Context& context)
{
    return std::make_shared<PairsScene>(request, context);
}

} // namespace tenscope::ui
