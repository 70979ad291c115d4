#pragma once

#include "core/render/Frame.h"
#include "ui/figure/parts/FigureLayout.h"

#include <QImage>

class QPainter;

namespace tenscope::ui {

/// Eight-bit pixels, which the image shares and keeps alive.
QImage imageOf(const cv::Mat& pixels);
/// A frame's pixels as an image. On a transparent surface, absent cells are transparent.
QImage imageOf(const Frame& frame, const Surface& surface = {});

/// Draws an image so that its pixels stay sharp on any device.
void drawPixels(QPainter& painter, const QRectF& place, const QImage& image);
/// The same for an image of a viewport, which is moved, scaled and cut to its place in the layout's.
void drawInPlot(QPainter& painter, const FigureLayout& layout, const Viewport& viewport, const QImage& image);

/// The data within the plot. Once cells are large enough, they are set apart and carry their numbers. If the layout
/// has another viewport than the frame, the frame is moved and scaled to its place in that.
void paintCells(QPainter& painter, const FigureLayout& layout, const Frame& frame);
/// Where that leaves nothing of the paper to be seen.
QRect coveredByCells(const FigureLayout& layout, const Frame& frame);

} // namespace tenscope::ui
