#pragma once

#include "core/render/Frame.h"
#include "ui/figure/parts/FigureLayout.h"

class QPainter;

namespace tenscope::ui {

/// The border, the ticks and the names of the two modes. All of it lies outside the plot, so it hides no entry. With
/// `namesBins`, the names tell the size of the bins, for a figure that has no heading to do so.
void paintAxes(QPainter& painter, const FigureLayout& layout, const Frame& frame, bool namesBins);

/// Where the name of an axis stands.
QRectF placeOfAxisName(const FigureLayout& layout, bool ofRows);

/// A sentence for each axis whose labels were cut or left out for lack of room.
std::vector<Note> notesOnAxes(const FigureLayout& layout, const Frame& frame);

} // namespace tenscope::ui
