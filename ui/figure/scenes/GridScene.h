#pragma once

#include "ui/figure/scenes/GridLayout.h"
#include "ui/figure/scenes/Scene.h"

#include <QStringList>

namespace tenscope::ui {

/// Several tensors in one figure, each with a view and a caption of its own. Those that show the same quantity share a
/// color scale. If all do, they share one color bar; and axes that agree are written only at the edge of the grid.
class GridScene final : public Scene {
public:
    struct Panel {
        /// Its surface is chosen here.
        SceneRequest request;
        QString caption;
    };

    GridScene(const Surface& surface, std::vector<Panel> panels, GridShape shape, const Context& context);

    /// The room that the part of a caption below the plot takes. See kBestMark.
    static qreal footHeightFor(const QString& caption);

    std::size_t size() const { return m_scenes.size(); }
    const Scene& panel(std::size_t place) const { return *m_scenes[place]; }

    /// Where a panel's own surface lies, and its caption.
    QRectF placeOf(std::size_t place) const { return {m_origins[place], panel(place).surface().size}; }
    QRectF captionPlace(std::size_t place) const { return m_captionPlaces[place]; }
    std::optional<std::size_t> panelAt(QPointF position) const;

    void paint(QPainter& painter, const QString& title) const override;
    const Frame& key() const override { return panel(0).key(); }
    std::vector<ColorBar> colorBars() const override;
    std::vector<Text> texts() const override;
    std::vector<Note> notes() const override;
    QSizeF slack() const override { return m_slack; }
    Spot spotAt(QPointF position) const override;

private:
    class Planner;

    enum class BinsPlace : std::uint8_t { Heading, ColorBar, Foot };

    static constexpr int kCaptionFlags = Qt::AlignHCenter | Qt::AlignBottom | Qt::TextWordWrap;

    void plan(std::vector<Panel> panels, GridShape shape, const Context& context);
    QRectF plots() const;
    void paintFoot(QPainter& painter, std::size_t place) const;
    /// Shortened in the middle, if it does not fit.
    QString shownCaption(std::size_t place) const;

    std::vector<ScenePtr> m_scenes;
    std::vector<QPointF> m_origins;
    std::vector<QString> m_captions;
    std::vector<QRectF> m_captionPlaces;
    std::vector<QStringList> m_feet;
    qreal m_footHeight = 0;
    int m_captionSize = 12;
    bool m_sharesColorBar = true;
    /// The size of the bins, in words; empty if no panel has any.
    QString m_bins;
    BinsPlace m_binsPlace = BinsPlace::Heading;
    QSizeF m_slack;
};

} // namespace tenscope::ui
