#pragma once

#include "ui/figure/scenes/Scene.h"

namespace tenscope::ui {

/// A scene that arranges its own content between the heading and the color bar.
class PanelScene : public Scene {
public:
    void paint(QPainter& painter, const QString& title) const final;

    std::vector<ColorBar> colorBars() const final { return {{surface(), content(), key()}}; }

protected:
    using Scene::Scene;

    /// The room between the heading and the color bar.
    QRectF stage() const;
    QRectF onWholePixels(const QRectF& place) const;
    PixelSize pixelsOf(QSizeF size) const;

    /// Draws a frame of that size, or reads out the bin at a position in it.
    void paintPanel(QPainter& painter, const QRectF& place, const Frame& frame) const;
    Spot spotInPanel(const QRectF& place, const Frame& frame, QPointF position) const;

private:
    /// The line below the title.
    virtual QString details() const = 0;
    /// The area beside which the color bar goes.
    virtual QRectF content() const { return stage(); }

    virtual void paintContent(QPainter& painter) const = 0;
};

} // namespace tenscope::ui
