// Laying out a GridScene.
#include "core/base/Text.h"
#include "ui/figure/QtText.h"
#include "ui/figure/scenes/GridScene.h"
#include "ui/figure/scenes/SingleScene.h"

#include <QFontMetricsF>

#include <set>

namespace tenscope::ui {
namespace {

constexpr qreal kBinsLineHeight = 13;

/// Whether two panels have the same thing to write on an axis.
bool haveSameAxis(const SceneRequest& a, const SceneRequest& b, bool ofRows, qreal pixels)
{
    const auto describe = [&](const SceneRequest& request) {
        const Plane& plane = request.plane;
        const Viewport viewport = plane.visible(request.view.viewport);
        const std::size_t mode = ofRows ? plane.rowMode : plane.columnMode;
        const Interval visible = ofRows ? viewport.rows : viewport.columns;
        ModeInfo info = mode < plane.modes.size() ? plane.modes[mode] : ModeInfo();
        info.origins = visible.length() > pixels ? nullptr : info.origins;
        info.groups = nullptr;
        return std::tuple(mode, visible, info, viewport.squareCells);
    };
    return a.view.arrangement.kind().isOnePlot && b.view.arrangement.kind().isOnePlot &&
           !(ofRows && a.plane.isVectorAcross()) && describe(a) == describe(b);
}

/// Whether one color scale would mean the same for both. Counts and sums depend on the size of the bins.
bool showSameQuantity(const FrameRequest& a, const BinGrid& ofA, const FrameRequest& b, const BinGrid& ofB)
{
    const auto describe = [](const FrameRequest& request, const BinGrid& grid) {
        const Quantity& quantity = grid.quantity();
        const bool growsWithBins =
            quantity.show == Show::Count || (quantity.show == Show::Value && quantity.reduce == Reduce::Sum);
        const ColorOptions& colors = request.colors;
        return std::tuple(quantity.label(), quantity.compares,
                          growsWithBins ? grid.rows().shift() + grid.columns().shift() : 0, colors.scale, colors.range,
                          colors.colorMap, colors.isReversed);
    };
    return describe(a, ofA) == describe(b, ofB);
}

} // namespace

/// Works out the panels' surfaces and trims, and then their scenes.
class GridScene::Planner {
public:
    Planner(GridScene& scene, std::vector<Panel> panels, GridShape shape, const Context& context)
        : m_scene(scene), m_panels(std::move(panels)),
          m_shape(GridLayout::shapeFor(shape, m_panels.size(), scene.surface().size, scene.m_footHeight)),
          m_context(context), m_colorBarWidth(scene.surface().colorBar ? ColorBar::kUsualWidth : 0)
    {
    }

    void run()
    {
        // The layout decides the bins, which decide whether one color bar will do, and how wide it is.
        arrange();
        std::vector<std::vector<std::size_t>> groups = findGroups();
        m_scene.m_sharesColorBar = groups.size() == 1 && groups.front().size() == m_panels.size();
        draw();
        if (const qreal needed = m_scene.m_sharesColorBar ? m_scene.colorBars().front().width() : m_colorBarWidth;
            needed > m_colorBarWidth ||
            (needed < m_colorBarWidth && (needed == 0 || m_scene.surface().isPrint) && !m_scene.key().isEmpty())) {
            m_colorBarWidth = needed;
            draw();
        }
    }

private:
    bool isPlot(std::size_t place) const { return m_panels[place].request.view.arrangement.kind().isOnePlot; }

    QMarginsF foot() const { return {0, 0, 0, m_scene.m_footHeight}; }

    QRectF area() const
    {
        const Surface& surface = m_scene.surface();
        const bool hasBinsLine = m_scene.m_binsPlace == BinsPlace::Foot && !m_scene.m_bins.isEmpty();
        return QRectF({0, 0}, surface.size)
            .marginsRemoved({surface.isPrint ? 0.0 : 8.0, surface.heading ? PlotTrim::kShortHeading + 4 : 1,
                             m_scene.m_sharesColorBar ? std::max(m_colorBarWidth - 7, 0.0) : 0,
                             hasBinsLine ? kBinsLineHeight : 0});
    }

    /// One size of font for all captions: the largest at which each fits a line. Otherwise they wrap.
    QSizeF fitCaptions(qreal width) const
    {
        const Surface& surface = m_scene.surface();
        QSizeF size;
        for (const int fontSize : {12, 11, 10}) {
            const QFontMetricsF metrics(surface.font(m_scene.m_captionSize = fontSize));
            size = {0, 0};
            for (const QString& caption : m_scene.m_captions) {
                size = size.expandedTo(
                    caption.isEmpty() ? size : metrics.boundingRect({0, 0, width, 1e4}, kCaptionFlags, caption).size());
            }
            if (size.height() < 1.5 * metrics.height()) {
                break;
            }
        }
        return {
            std::ceil(size.width()),
            std::max(std::ceil(std::min(size.height(), 4.0 * m_scene.m_captionSize)) - (surface.isPrint ? 4 : 0), 0.0)};
    }

    PlotTrim trimOf(std::size_t place, qreal pixels) const
    {
        const SceneRequest& request = m_panels[place].request;
        PlotTrim trim = SingleScene::trimFor(request, m_panels.size() > 1);
        const auto isShared = [&](bool ofRows, std::size_t other) {
            return other < m_panels.size() && haveSameAxis(request, m_panels[other].request, ofRows, pixels);
        };
        // Of a matrix, "mode 1" and "mode 2" tell nothing.
        const Plane& plane = request.plane;
        const auto isWorthNaming = [&](std::size_t mode) {
            return plane.shape.order() != 2 || plane.rowMode != 0 || m_panels.size() == 1 ||
                   !plane.modes[mode].name.empty() || plane.modes[mode].labels ||
                   (plane.modes[mode].origins && static_cast<qreal>(plane.shape[mode]) <= pixels);
        };
        trim.rows.hasName = isWorthNaming(plane.rowMode);
        trim.columns.hasName = isWorthNaming(plane.columnMode);
        if (place % m_shape.columns > 0 && isShared(true, place - 1)) {
            trim.rows.hasTicks = trim.rows.hasName = false;
            trim.padding = 3; // It parts the first number of this plot from the last of its neighbor.
        }
        if (isShared(false, place + m_shape.columns)) {
            trim.columns.hasTicks = trim.columns.hasName = false;
        }
        return trim;
    }

    /// Shares out the blank width among the columns of plots that have labels cut at their left.
    void widenRowLabels(std::vector<GridLayout::Panel>& panels, qreal blank)
    {
        std::set<std::size_t> columns;
        for (std::size_t place = 0; place < panels.size(); ++place) {
            if (m_trims[place].rows.isCut()) {
                columns.insert(place % m_shape.columns);
            }
        }
        for (std::size_t place = 0; place < panels.size(); ++place) {
            if (m_trims[place].rows.isCut()) {
                m_trims[place].rows.widen(blank / static_cast<qreal>(columns.size()));
                panels[place].margins = m_trims[place].margins() + foot();
            }
        }
    }

    void arrange()
    {
        const QSizeF cell(area().width() / static_cast<qreal>(m_shape.columns),
                          area().height() / static_cast<qreal>(m_shape.rows));
        std::vector<GridLayout::Panel> panels;
        for (Panel& panel : m_panels) {
            Surface& surface = panel.request.surface = m_scene.surface();
            surface.size = cell;
            surface.heading = surface.namesBins = false;
            surface.colorBar = surface.colorBar && !m_scene.m_sharesColorBar;
        }
        m_trims.clear();
        for (std::size_t place = 0; place < m_panels.size(); ++place) {
            const SceneRequest& request = m_panels[place].request;
            const PlotTrim& trim = m_trims.emplace_back(
                isPlot(place) ? trimOf(place, std::max(cell.width(), cell.height()) * request.surface.pixelRatio)
                              : PlotTrim());
            const Viewport viewport = request.plane.visible(request.view.viewport);
            const bool isSquare = isPlot(place) && viewport.squareCells && !trim.isStretched && !trim.twin;
            panels.push_back(
                {(isPlot(place) ? trim.margins() : QMarginsF()) + foot(),
                 isSquare ? std::optional(viewport.columns.length() / viewport.rows.length()) : std::nullopt});
        }
        const QSizeF caption = fitCaptions(GridLayout(area(), m_shape, panels, {1e9, 0}).captionWidth);
        widenRowLabels(panels, GridLayout(area(), m_shape, panels, caption).slack.width());
        const GridLayout layout(area(), m_shape, panels, caption);
        const qreal ratio = m_scene.surface().pixelRatio;
        m_scene.m_slack = layout.slack;
        m_scene.m_origins.clear();
        m_scene.m_captionPlaces.clear();
        for (std::size_t place = 0; place < m_panels.size(); ++place) {
            const QRectF whole = layout.rooms[place].marginsAdded(panels[place].margins - foot());
            m_panels[place].request.surface.size = whole.size();
            m_scene.m_origins.push_back(QPointF((whole.topLeft() * ratio).toPoint()) / ratio);
            m_scene.m_captionPlaces.emplace_back(layout.captionAnchors[place] - QPointF(layout.captionWidth / 2, 0),
                                                 QSizeF(layout.captionWidth, caption.height() + 4));
        }
    }

    FrameRequest framesOf(std::size_t place) const
    {
        return SingleScene::framesFor(m_panels[place].request, m_trims[place]);
    }

    /// The plots that can share a scale. It also finds the size of their bins.
    std::vector<std::vector<std::size_t>> findGroups()
    {
        std::vector<std::vector<std::size_t>> groups;
        std::vector<BinGrid> models;
        QStringList bins;
        for (std::size_t place = 0; place < m_panels.size(); ++place) {
            if (!isPlot(place) || m_trims[place].twin) {
                continue;
            }
            BinGrid grid = emptyGrid(framesOf(place), m_context, m_panels.size(), BinGrid::Clearing::WhenFilled);
            const auto sideOf = [](const BinAxis& axis) { return toQt(formatCount(std::uint64_t{1} << axis.shift())); };
            bins << sideOf(grid.rows()) + QStringLiteral(" × ") + sideOf(grid.columns());
            std::size_t group = 0;
            while (group < groups.size() &&
                   !showSameQuantity(framesOf(groups[group].front()), models[group], framesOf(place), grid)) {
                ++group;
            }
            if (group == groups.size()) {
                groups.emplace_back();
                models.push_back(std::move(grid));
            }
            groups[group].push_back(place);
        }
        const bool differ = bins.count(bins.value(0)) < bins.size();
        bins = differ ? bins : bins.mid(0, 1);
        m_scene.m_bins = bins.count(QStringLiteral("1 × 1")) == bins.size()
                             ? QString()
                             : (differ ? QObject::tr("bins, plot by plot, of %1") : QObject::tr("bins of %1"))
                                   .arg(bins.join(QStringLiteral("; ")));
        if (differ && bins.size() > 8) {
            bins.removeDuplicates();
            m_scene.m_bins = QObject::tr("bins of %1").arg(bins.join(QObject::tr(" or ")));
        }
        return groups;
    }

    BinsPlace placeForBins() const
    {
        const Surface& surface = m_scene.surface();
        const bool namesQuantity = m_scene.m_sharesColorBar && m_colorBarWidth > 0 && !surface.legend &&
                                   !m_panels.front().request.loaded.compared;
        return surface.heading ? BinsPlace::Heading : (namesQuantity ? BinsPlace::ColorBar : BinsPlace::Foot);
    }

    void draw()
    {
        m_scene.m_binsPlace = placeForBins();
        arrange();
        std::vector<std::vector<std::size_t>> groups = findGroups();
        if (m_scene.m_sharesColorBar && groups.size() > 1) {
            m_scene.m_sharesColorBar = false;
            m_scene.m_binsPlace = placeForBins();
            arrange();
            groups = findGroups();
        }
        m_scene.m_scenes.assign(m_panels.size(), nullptr);
        std::ranges::for_each(groups, [this](const auto& group) { drawTogether(group); });
        for (std::size_t place = 0; place < m_panels.size(); ++place) {
            if (!m_scene.m_scenes[place]) {
                m_scene.m_scenes[place] = atPlace("panel " + std::to_string(place + 1),
                                                  [&] { return sceneFor(m_panels[place].request, m_context); });
            }
        }
    }

    void drawTogether(const std::vector<std::size_t>& group)
    {
        std::vector<BinGrid> grids;
        Summary summary;
        for (const std::size_t place : group) {
            grids.push_back(binEntries(framesOf(place), m_context));
            summary.merge(m_panels[place].request.loaded.summary);
        }
        const SceneRequest& first = m_panels[group.front()].request;
        const ColorScale scale = first.scale ? *first.scale : chooseScale(grids, first.view.colors);
        for (std::size_t member = 0; const std::size_t place : group) {
            FrameRequest wanted = framesOf(place);
            wanted.summary = summary;
            m_scene.m_scenes[place] =
                std::make_shared<const SingleScene>(m_panels[place].request, m_trims[place],
                                                    colorBins(std::move(grids[member++]), wanted, scale), m_context);
        }
    }

    GridScene& m_scene;
    std::vector<Panel> m_panels;
    GridShape m_shape;
    const Context& m_context;
    qreal m_colorBarWidth;
    std::vector<PlotTrim> m_trims;
};

void GridScene::plan(std::vector<Panel> panels, GridShape shape, const Context& context)
{
    Planner(*this, std::move(panels), shape, context).run();
}

} // namespace tenscope::ui
