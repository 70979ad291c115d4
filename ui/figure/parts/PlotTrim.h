#pragma once

#include "core/render/view/Plane.h"
#include "ui/figure/Surface.h"

#include <QMarginsF>

namespace tenscope::ui {

/// How one axis is written.
struct AxisStyle {
    enum class Angle : std::uint8_t { Level, Slanted, Upright };

    bool hasTicks = true;
    bool hasName = true;
    /// Its labels are words, so that a reader cannot guess those that are left out.
    bool hasWords = false;
    /// Its numbers are written like 10k, to save room in a small panel.
    bool isCompact = false;
    int fontSize = 12;
    Angle angle = Angle::Level;
    /// The room for the text of one tick; what is longer is cut.
    qreal textWidth = 0;
    /// The width of the widest text, if none were cut.
    qreal fullWidth = 0;

    /// How far apart the ticks must be along the rows, or along the columns.
    qreal leastPitch(bool ofRows) const;

    /// How far the ticks and their text reach from the plot, and the same with the name.
    qreal textDepth(bool ofRows) const;
    qreal depth(bool ofRows) const;

    bool isCut() const { return hasTicks && textWidth < fullWidth; }
    /// Gives texts that are cut more room.
    void widen(qreal by);
};

/// What stands around a plot, and so decides its margins. It does not depend on the viewport, except in print, so that
/// nothing jumps while the user pans and zooms.
struct PlotTrim {
    static constexpr qreal kProfileDepth = 24;
    static constexpr qreal kProfileCaption = 12;
    static constexpr qreal kLineHeight = 18;
    static constexpr qreal kShortHeading = 24;

    AxisStyle rows = {};
    AxisStyle columns = {};
    qreal headingHeight = 0;
    qreal colorBarWidth = 0;
    /// Blank room at the left and the right, which only print does without.
    qreal padding = 0;
    /// The lines of an overlay's legend, at the foot.
    int legendRows = 0;
    bool profiles = false;
    /// A second plot, to its right.
    bool twin = false;
    /// The whole plane fills the room although its cells would be square, so that more labels fit.
    bool isStretched = false;
    /// It has neighbors. Slanted labels would push them away, and long ones would take room from a whole row of plots.
    bool inGrid = false;

    qreal profileDepth() const { return profiles ? kProfileDepth : 0; }

    /// The height of what lies between the plot and the heading.
    qreal topDepth() const { return profiles ? kProfileDepth + kProfileCaption : (twin ? kLineHeight : 0); }

    QMarginsF margins() const;

    /// Chooses the styles of the axes. It makes labels smaller, turns them and gives them more room before it cuts or
    /// drops any. `fontSize` is the largest that is wanted.
    void fitAxes(const Surface& surface, const Plane& plane, const Viewport& viewport, int fontSize = 12);
};

/// The number that an index had before it was renumbered; nothing if it stands for several.
std::optional<Index> originalIndex(const ModeInfo& mode, std::uint64_t index);

} // namespace tenscope::ui
