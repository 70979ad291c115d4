#pragma once

#include "core/tensor/Trace.h"
#include "ui/figure/parts/FigureLayout.h"

class QPainter;

namespace tenscope::ui {

/// The centers and their spread. They go under the data, whose colors they would change.
void paintCenters(QPainter& painter, const FigureLayout& layout, const Marks& marks);

/// A generator's other marks over the plot, and their legend at the foot of the figure.
void paintOverlays(QPainter& painter, const FigureLayout& layout, const Marks& marks);

} // namespace tenscope::ui
