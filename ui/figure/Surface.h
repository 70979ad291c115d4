#pragma once

#include "core/recipe/FigureOptions.h"
#include "core/render/color/Palette.h"

#include <QColor>
#include <QFont>
#include <QPalette>
#include <QRect>
#include <QSizeF>

class QPainter;

namespace tenscope::ui {

/// What a figure is drawn on: the canvas, or a picture file.
struct Surface {
    QSizeF size = {};
    /// Device pixels per unit of `size`.
    qreal pixelRatio = 1;
    Background background = Background::Light;
    /// The paper is left out.
    bool transparent = false;
    bool heading = true;
    bool colorBar = true;
    /// It has a size on paper, so nobody zooms it, and its margins are fitted to what it shows.
    bool isPrint = false;
    /// No heading tells the size of the bins, so the names of the axes do.
    bool namesBins = false;
    /// See FigureOptions.
    QString family = {};
    std::optional<QString> legend = {};
    TickStep ticks = {};

    /// Sized in pixels, so that a figure's layout is the same on every screen and in every file.
    QFont font(int pixelSize = 12, QFont::Weight weight = QFont::Normal) const;
    qreal widthOf(const QString& text, int pixelSize = 12) const;

    /// Fills the surface with the paper's color, except for a part that will be painted over.
    void fill(QPainter& painter, const QRect& covered = {}) const;
    /// The room for the heading and the color bar, or for the margins that stand in their place.
    qreal headingHeight() const { return heading ? 44 : 0; }
    qreal colorBarWidth() const { return colorBar ? 96 : 16; }

    QColor paper() const { return QColor::fromRgba(backgroundColor(background)); }
    QColor ink() const { return background == Background::Light ? QColor(0x22262d) : QColor(0xe4e7ec); }
    QColor faintInk() const { return background == Background::Light ? QColor(0x5d6572) : QColor(0x9aa2af); }
    QColor rule() const { return background == Background::Light ? QColor(0xb4bac4) : QColor(0x4b515c); }

    QColor accent() const { return background == Background::Light ? QColor(0x3572c6) : QColor(0x6ba3ec); }
    QColor alert() const { return background == Background::Light ? QColor(0xe0662b) : QColor(0xf0874f); }

    bool operator==(const Surface&) const = default;
};

/// The background that goes with a window's palette.
Background backgroundOf(const QPalette& palette);

} // namespace tenscope::ui
