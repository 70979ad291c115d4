#include "core/render/Readout.h"
#include "core/render/layouts/VoxelPicture.h"
#include "core/render/view/ViewEdits.h"
#include "core/tensor/Naming.h"
#include "ui/figure/QtText.h"
#include "ui/figure/parts/Cells.h"
#include "ui/figure/parts/Labels.h"
#include "ui/figure/scenes/PanelScene.h"

#include <QPainter>

namespace tenscope::ui {
namespace {

class ThreeDScene final : public PanelScene {
public:
    ThreeDScene(const SceneRequest& request, const Context& context)
        : PanelScene(request.surface), m_tensor(request.loaded.tensor), m_depth(request.view, request.plane),
          m_binned(binnedPartOf(request.view, m_depth)),
          m_place(onWholePixels(stage().marginsRemoved({roomForNames(), 0, 10, 24}))),
          m_voxels(voxelsFor(request, context)),
          m_picture(*m_voxels, request.view.arrangement.camera, pixelsOf(m_place.size()), context)
    {
    }

    const Frame& key() const override { return m_voxels->key(); }

    QString hint() const override
    {
        return QObject::tr("Drag to turn the box. Double-click a voxel to open its slice.");
    }

    Spot spotAt(QPointF position) const override
    {
        const auto bins = binsAt(position);
        return {bins ? toQt(describeBin(key(), m_voxels->layers()[(*bins)[2]], {(*bins)[1], (*bins)[0]})) : QString()};
    }

    View opened(const View& view, QPointF position) const override
    {
        const auto bins = binsAt(position);
        return bins ? asSinglePicture(
                          withChoice(view, m_tensor->order(), m_depth.mode, {m_voxels->axis(2).indicesOf((*bins)[2])}))
                    : view;
    }

    View dragged(const View& atStart, QPointF from, QPointF to) const override
    {
        constexpr double kDegreesPerPixel = 0.4;
        View view = atStart;
        Camera& camera = view.arrangement.camera;
        camera = {std::remainder(camera.yaw - ((to - from).x() * kDegreesPerPixel), 360),
                  std::clamp(camera.pitch + ((to - from).y() * kDegreesPerPixel), -90.0, 90.0)};
        return view;
    }

private:
    using Shares = std::array<double, 3>;

    /// The box fits a circle, outside which the names of its axes stand.
    qreal roomForNames() const { return std::clamp(stage().height() + 60 - stage().width(), 10.0, 40.0); }

    /// Turning the box and moving the mark leave the voxels as they are.
    static View binnedPartOf(View view, const Depth& depth)
    {
        view.arrangement = {.depth = depth.mode};
        view.choices.resize(kMaxOrder);
        view.choices[depth.mode] = {depth.range};
        return view;
    }

    std::shared_ptr<const Voxels> voxelsFor(const SceneRequest& request, const Context& context) const
    {
        const auto* earlier = dynamic_cast<const ThreeDScene*>(request.earlier.get());
        const bool followsFullest = std::ranges::any_of(m_binned.choices, &ModeChoice::fullest);
        if (earlier != nullptr && earlier->m_tensor == m_tensor && earlier->m_binned == m_binned &&
            earlier->surface() == surface() && (!followsFullest || earlier->m_depth.marked == m_depth.marked)) {
            return earlier->m_voxels;
        }
        const int side = std::clamp(static_cast<int>(std::min(m_place.width(), m_place.height()) / 4), 16, 128);
        return std::make_shared<const Voxels>(request.frames({side, side}), m_depth, context);
    }

    std::optional<std::array<std::size_t, 3>> binsAt(QPointF position) const
    {
        const QPoint pixel = ((position - m_place.topLeft()) * surface().pixelRatio).toPoint();
        const auto voxel = m_picture.voxelAt(pixel.x(), pixel.y());
        return voxel ? std::optional(m_voxels->binsOf(*voxel)) : std::nullopt;
    }

    QPointF pointAt(const Shares& shares) const
    {
        const Projected point = m_picture.project(shares);
        return m_place.topLeft() + (QPointF(point.x, point.y) / surface().pixelRatio);
    }

    /// One of the four edges along an axis.
    static std::array<Shares, 2> edgeOf(std::size_t axis, unsigned which)
    {
        Shares start{};
        start[(axis + 1) % 3] = which & 1U;
        start[(axis + 2) % 3] = which >> 1U;
        Shares end = start;
        end[axis] = 1;
        return {start, end};
    }

    /// The three edges at the nearest corner would cross the data, and are drawn over it, more faintly.
    void paintEdges(QPainter& painter, bool inFront) const
    {
        Shares nearest{};
        for (std::size_t axis = 0; axis < 3; ++axis) {
            nearest[axis] = m_picture.project(edgeOf(axis, 0)[1]).depth < m_picture.project({}).depth ? 1 : 0;
        }
        QColor color = surface().rule();
        color.setAlphaF(inFront ? 0.55F : 1);
        painter.setPen(color);
        for (unsigned edge = 0; edge < 12; ++edge) {
            const auto [start, end] = edgeOf(edge / 4, edge % 4);
            if ((start == nearest || end == nearest) == inFront) {
                painter.drawLine(pointAt(start), pointAt(end));
            }
        }
    }

    /// Along an edge of the outline; of the two that there are, the lower or the left one.
    void paintAxis(QPainter& painter, std::size_t axis) const
    {
        QLineF line;
        QPointF outward;
        qreal best = -1;
        for (unsigned which = 0; which < 4; ++which) {
            const auto [start, end] = edgeOf(axis, which);
            const QLineF edge(pointAt(start), pointAt(end));
            const QPointF normal = QPointF(-edge.dy(), edge.dx()) / std::max(edge.length(), 1e-9);
            const qreal distance = QPointF::dotProduct(edge.center() - pointAt({0.5, 0.5, 0.5}), normal);
            const QPointF away = distance < 0 ? -normal : normal;
            if (const qreal merit = std::abs(distance) + (((2 * away.y()) - away.x()) / 10); merit > best) {
                std::tie(best, line, outward) = std::tuple(merit, edge, away);
            }
        }
        if (line.length() >= 24) {
            paintName(painter, line, outward, toQt(m_tensor->modeName(m_voxels->modeOf(axis))),
                      paintEnds(painter, line, outward, m_voxels->axis(axis).covered()));
        }
    }

    /// The first and the last index. Returns the wider one's width.
    qreal paintEnds(QPainter& painter, const QLineF& edge, QPointF outward, IndexRange range) const
    {
        painter.setFont(surface().font(11));
        painter.setPen(surface().faintInk());
        const qreal inset = std::min(8 / edge.length(), 0.2);
        QSizeF size;
        for (const auto& [share, index] : {std::pair{inset, range.begin}, {1 - inset, range.end - 1}}) {
            const QString text = toQt(formatCount(toUser(index)));
            size = QFontMetricsF(painter.font()).size(Qt::TextSingleLine, text);
            QPointF center = edge.pointAt(share) + (outward * 10);
            center.rx() += std::abs(outward.x()) < 0.35 ? 0 : std::copysign(size.width() / 2, outward.x());
            center.setX(
                std::max(std::min(center.x(), stage().right() + 12 - (size.width() / 2)), 2 + (size.width() / 2)));
            drawLabel(painter, center, Qt::AlignCenter, text);
        }
        return size.width();
    }

    /// Along the edge, so that it needs no more room than the box has around it.
    void paintName(QPainter& painter, const QLineF& edge, QPointF outward, const QString& name, qreal endWidth) const
    {
        painter.save();
        painter.setFont(surface().font());
        painter.setPen(surface().ink());
        const QFontMetricsF metrics(painter.font());
        const qreal between = edge.length() - (std::abs(outward.y()) * endWidth) - 36;
        const bool isBetween = metrics.horizontalAdvance(name) <= between || between > 60;
        const QPointF center =
            edge.center() + (outward * (isBetween ? 12 : std::max(20 + (std::abs(outward.x()) * endWidth), 27.0)));
        painter.translate(std::clamp(center.x(), 8.0, std::max(stage().right() + 4, 8.0)), center.y());
        painter.rotate(-std::remainder(edge.angle() - 0.01, 180));
        drawLabel(painter, {}, Qt::AlignCenter,
                  metrics.elidedText(name, Qt::ElideMiddle, isBetween ? between : std::max(edge.length(), 48.0)));
        painter.restore();
    }

    void paintMark(QPainter& painter, std::uint64_t index) const
    {
        const BinAxis& axis = m_voxels->axis(2);
        const std::size_t bin = axis.binOf(index);
        const double share =
            (static_cast<double>(bin) + Interval::of(axis.indicesOf(bin)).shareOf(static_cast<double>(index) + 0.5)) /
            static_cast<double>(axis.count());
        QColor tint = surface().accent();
        painter.setPen(QPen(tint, 1.5));
        tint.setAlphaF(0.12F);
        painter.setBrush(tint);
        painter.drawPolygon(QPolygonF(
            {pointAt({0, 0, share}), pointAt({1, 0, share}), pointAt({1, 1, share}), pointAt({0, 1, share})}));
    }

    QString details() const override
    {
        QStringList parts{toQt(describeFrame(key(), m_depth.mode, m_voxels->axis(2).shift()))};
        if (m_depth.marked) {
            parts.prepend(QObject::tr("marked: %1 = %2")
                              .arg(toQt(isolated(m_tensor->modeName(m_depth.mode))),
                                   toQt(nameOfIndex(m_tensor->info().modes[m_depth.mode], *m_depth.marked))));
        }
        parts.append(QObject::tr("paler is farther"));
        parts.removeAll(QString());
        return parts.join(QStringLiteral("  ·  "));
    }

    void paintContent(QPainter& painter) const override
    {
        painter.save();
        painter.setRenderHint(QPainter::Antialiasing);
        paintEdges(painter, false);
        const cv::Mat& colors = m_picture.colors();
        drawPixels(painter, m_place,
                   QImage(static_cast<const uchar*>(colors.data), colors.cols, colors.rows,
                          static_cast<qsizetype>(colors.step), QImage::Format_ARGB32_Premultiplied));
        paintEdges(painter, true);
        if (m_depth.marked) {
            paintMark(painter, *m_depth.marked);
        }
        for (std::size_t axis = 0; axis < 3; ++axis) {
            paintAxis(painter, axis);
        }
        painter.restore();
    }

    TensorPtr m_tensor;
    Depth m_depth;
    View m_binned;
    QRectF m_place;
    std::shared_ptr<const Voxels> m_voxels;
    VoxelPicture m_picture;
};

} // namespace

ScenePtr makeThreeDScene(const SceneRequest& request, const Context& context)
{
    return std::make_shared<ThreeDScene>(request, context);
}

} // namespace tenscope::ui
