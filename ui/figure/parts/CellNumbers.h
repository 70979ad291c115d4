#pragma once

#include "core/render/Frame.h"
#include "ui/figure/parts/FigureLayout.h"

class QPainter;

namespace tenscope::ui {

/// Writes each bin's number into it, if all of them fit cells of that size.
void paintCellNumbers(QPainter& painter, const FigureLayout& layout, const Frame& frame, QSizeF cell);

} // namespace tenscope::ui
