#pragma once

#include "core/render/Frame.h"
#include "ui/figure/parts/FigureLayout.h"

class QPainter;

namespace tenscope::ui {

/// A vector as a stem from 0 to each value, with an axis of values. A bin of several has a head at its least and at its
/// greatest, and a non-finite value gets a line of the full height.
void paintStems(QPainter& painter, const FigureLayout& layout, const Frame& frame);

} // namespace tenscope::ui
