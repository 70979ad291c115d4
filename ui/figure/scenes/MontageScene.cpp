#include "core/render/Readout.h"
#include "core/render/layouts/Layers.h"
#include "core/render/view/ViewEdits.h"
#include "core/tensor/Naming.h"
#include "ui/figure/QtText.h"
#include "ui/figure/parts/Labels.h"
#include "ui/figure/scenes/PanelScene.h"

#include <QPainter>

namespace tenscope::ui {
namespace {

class MontageScene final : public PanelScene {
public:
    MontageScene(const SceneRequest& request, const Context& context)
        : PanelScene(request.surface), m_tensor(request.loaded.tensor), m_depth(request.view, request.plane),
          m_skipsEmpty(request.view.arrangement.skipEmpty)
    {
        constexpr QSizeF kLeastPitch(96, 106);
        const auto timesIn = [](qreal length, qreal pitch) {
            return static_cast<std::size_t>(std::max(length / pitch, 1.0));
        };
        m_perPage = request.view.arrangement.tiles.value_or(timesIn(area().width(), kLeastPitch.width()) *
                                                            timesIn(area().height(), kLeastPitch.height()));
        m_page = pageOfSlices(*m_tensor, request.view, request.plane, m_perPage, context);
        const std::uint64_t count = std::min<std::uint64_t>(m_page.total, m_perPage);
        arrange(count, request.plane.visible(request.view.viewport));
        if (std::max(m_picture.width(), m_picture.height()) < 12) {
            throw LimitError(counted(count, "slice does", "slices do") + " not fit a picture of this size");
        }
        const FrameRequest frames = request.frames(pixelsOf(m_picture));
        m_tiles = colorTogether(binLayers(frames, m_depth.mode, m_page.slices, context), frames);
    }

    const Frame& key() const override { return keyOf(m_tiles); }

    QString hint() const override { return QObject::tr("Double-click a slice to open it. The wheel turns the pages."); }

    Spot spotAt(QPointF position) const override
    {
        const auto tile = tileAt(position);
        return tile ? spotInPanel(placeOf(*tile), m_tiles[*tile], position) : Spot();
    }

    View clicked(const View& view, QPointF position) const override
    {
        const auto tile = tileAt(position);
        return tile && m_depth.range.size() == m_tensor->shape()[m_depth.mode] ? withSlice(view, *tile) : view;
    }

    View opened(const View& view, QPointF position) const override
    {
        const auto tile = tileAt(position);
        return tile ? asSinglePicture(withSlice(view, *tile)) : view;
    }

    View paged(const View& view, int pages) const override
    {
        View turned = view;
        const auto wanted =
            static_cast<std::int64_t>(std::min(view.arrangement.page.value_or(m_page.page), m_page.pages - 1)) + pages;
        turned.arrangement.page = std::clamp<std::int64_t>(wanted, 0, static_cast<std::int64_t>(m_page.pages) - 1);
        return m_page.pages > 1 ? turned : view;
    }

    View pinned(const View& view) const override
    {
        View fixed = view;
        fixed.arrangement.tiles = m_perPage;
        return fixed;
    }

private:
    static constexpr QSizeF kGaps{10, 24};

    /// Without a heading, a line at the foot tells that there are more slices.
    QRectF area() const { return stage().adjusted(0, 0, 0, surface().heading ? 0 : -8); }

    /// Takes the number of columns that makes the pictures largest.
    void arrange(std::uint64_t count, const Viewport& viewport)
    {
        const double aspect = viewport.squareCells ? viewport.columns.length() / viewport.rows.length() : 1;
        for (std::uint64_t columns = 1; columns <= count; ++columns) {
            const qreal rows = std::ceil(static_cast<qreal>(count) / static_cast<qreal>(columns));
            const QSizeF room = QSizeF(area().width() / static_cast<qreal>(columns), area().height() / rows) - kGaps;
            const qreal height = std::min(room.height(), room.width() / aspect);
            if (height > m_picture.height()) {
                m_columns = columns;
                m_picture = {height * aspect, height};
                m_pitch = {std::max(m_picture.width(), std::min(room.width(), 86.0)) + kGaps.width(),
                           height + kGaps.height()};
            }
        }
    }

    QRectF placeOf(std::size_t tile) const
    {
        const std::size_t row = tile / m_columns;
        return onWholePixels(
            {area().topLeft() + QPointF(static_cast<qreal>(tile % m_columns) * m_pitch.width(),
                                        (static_cast<qreal>(row) * m_pitch.height()) + kGaps.height() - 6),
             m_picture});
    }

    std::optional<std::size_t> tileAt(QPointF position) const
    {
        for (std::size_t tile = 0; tile < m_tiles.size(); ++tile) {
            if (placeOf(tile).contains(position)) {
                return tile;
            }
        }
        return std::nullopt;
    }

    View withSlice(const View& view, std::size_t tile) const
    {
        return withChoice(view, m_tensor->order(), m_depth.mode, {m_page.slices[tile]});
    }

    QString pageText() const
    {
        return m_page.pages > 1 ? QObject::tr("page %1 of %2")
                                      .arg(toQt(formatCount(m_page.page + 1)), toQt(formatCount(m_page.pages)))
                                : QString();
    }

    QString details() const override
    {
        const Plane& plane = key().grid.plane();
        const std::string slices = counted(m_page.total, "slice", "slices");
        QStringList parts{QObject::tr(m_skipsEmpty ? "%1 of %2 with entries" : "%1 of %2")
                              .arg(toQt(slices), toQt(isolated(m_tensor->modeName(m_depth.mode))))};
        parts.append(pageText());
        const auto axisText = [&](std::size_t mode) {
            const IndexRange shown = plane.cellsIn(key().viewport)[mode];
            return toQt(isolated(m_tensor->modeName(mode)) +
                        (shown.size() < plane.shape[mode] ? " = " + formatRange(shown) : ""));
        };
        parts.append(QObject::tr("%1 down, %2 across").arg(axisText(plane.rowMode), axisText(plane.columnMode)));
        parts.append(toQt(describeFrame(key(), m_depth.mode)));
        parts.removeAll(QString());
        return parts.join(QStringLiteral("  ·  "));
    }

    void paintCaption(QPainter& painter, std::size_t tile, bool marked) const
    {
        const QPointF start = placeOf(tile).topLeft() - QPointF(1, 3);
        const qreal width = m_pitch.width() - kGaps.width() + 2;
        // Small tiles have room only for their indices.
        const bool isRoomy = width >= 70;
        const QString count = isRoomy ? toQt(formatCount(m_tiles[tile].grid.entries())) : QString();
        painter.setFont(surface().font(10));
        painter.setPen(surface().faintInk());
        drawLabel(painter, start + QPointF(width, 0), Qt::AlignRight | Qt::AlignBottom, count);
        const qreal rest = width - QFontMetricsF(painter.font()).horizontalAdvance(count) + (isRoomy ? -4 : 4);
        painter.setFont(surface().font(11, marked ? QFont::DemiBold : QFont::Normal));
        painter.setPen(marked ? surface().accent() : surface().ink());
        const QString name =
            toQt(nameOfIndex(isRoomy ? m_tensor->info().modes[m_depth.mode] : ModeInfo(), m_page.slices[tile].begin));
        drawLabel(painter, start, Qt::AlignLeft | Qt::AlignBottom,
                  QFontMetricsF(painter.font()).elidedText(name, Qt::ElideRight, rest));
    }

    void paintContent(QPainter& painter) const override
    {
        for (std::size_t tile = 0; tile < m_tiles.size(); ++tile) {
            const bool marked = m_depth.marked == m_page.slices[tile].begin;
            paintPanel(painter, placeOf(tile), m_tiles[tile]);
            paintCaption(painter, tile, marked);
            if (marked) {
                drawBorder(painter, placeOf(tile), surface().accent());
                drawBorder(painter, placeOf(tile).adjusted(-1, -1, 1, 1), surface().accent());
            }
        }
        if (!surface().heading) {
            painter.setFont(surface().font(10));
            painter.setPen(surface().faintInk());
            drawLabel(painter, stage().bottomLeft() + QPointF(-1, 6), Qt::AlignLeft | Qt::AlignBottom, pageText());
        }
    }

    QRectF content() const override
    {
        return placeOf(0) | placeOf(std::min(m_columns, m_tiles.size()) - 1) | placeOf(m_tiles.size() - 1);
    }

    TensorPtr m_tensor;
    Depth m_depth;
    bool m_skipsEmpty;
    std::uint64_t m_perPage = 1;
    SlicePage m_page;
    std::size_t m_columns = 1;
    QSizeF m_picture{1, 1};
    QSizeF m_pitch = m_picture + kGaps;
    std::vector<Frame> m_tiles;
};

} // namespace

ScenePtr makeMontageScene(const SceneRequest& request, const Context& context)
{
    return std::make_shared<MontageScene>(request, context);
}

} // namespace tenscope::ui
