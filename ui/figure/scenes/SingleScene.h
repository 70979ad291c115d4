#pragma once

#include "ui/figure/parts/FigureLayout.h"
#include "ui/figure/scenes/Scene.h"

class QPainter;

namespace tenscope::ui {

/// The picture of two modes, with its axes, profiles and color bar.
class SingleScene final : public Scene {
public:
    /// What should stand around the plot of a request. In a grid, the heading and the profiles are left out, and the
    /// text is smaller.
    static PlotTrim trimFor(const SceneRequest& request, bool inGrid, qreal colorBarWidth = ColorBar::kUsualWidth);

    /// The frame that fills the plot within that trim.
    static FrameRequest framesFor(const SceneRequest& request, const PlotTrim& trim);

    /// `frame` has been made for framesFor(). This adds its profiles, overlays and overview.
    SingleScene(const SceneRequest& request, const PlotTrim& trim, Frame frame, const Context& context);

    const Frame& key() const override { return m_frame; }
    bool isOnePlot() const override { return true; }
    const FigureLayout& layout() const { return m_layout; }

    void paint(QPainter& painter, const QString& title) const override { paint(painter, m_layout, title); }

    /// The canvas paints with the layout of another size or viewport while the next scene is being made.
    FigureLayout layoutAt(const Surface& target, const Viewport& viewport) const;
    void paint(QPainter& painter, const FigureLayout& layout, const QString& title) const;

    std::vector<ColorBar> colorBars() const override { return {{surface(), m_layout.besideColorBar(), m_frame}}; }
    std::optional<RareKind> markNamedAt(QPointF position) const override;
    std::vector<Text> texts() const override;
    std::vector<Note> notes() const override;
    QSizeF slack() const override { return m_layout.room.size() - m_layout.plot.size(); }
    Spot spotAt(QPointF position) const override;

private:
    FigureLayout m_layout;
    Frame m_frame;
    std::vector<RareSpot> m_rareSpots;
};

} // namespace tenscope::ui
