#pragma once

#include "core/lab/Bias.h"
#include "ui/figure/Surface.h"

class QPainter;

namespace tenscope::ui {

/// The findings in words, above a plot per mode of its entries per index: their mean, and a band of one deviation.
void paintBias(QPainter& painter, const Surface& surface, const BiasReport& report, const QString& title);

} // namespace tenscope::ui
