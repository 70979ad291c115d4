#pragma once

#include "core/analysis/KernelOverlay.h"
#include "core/render/bins/BinGrid.h"

#include <opencv2/core/mat.hpp>

namespace tenscope {

enum class KernelMark : std::uint8_t { None, Full, Partial, Broken };

/// For each of a grid's pixels, what lies there of a survey's blocks or broken groups. Of several, it is the last in
/// KernelMark; and a broken group takes at least 3 x 3 pixels. Empty for a survey of parts.
cv::Mat markKernelOverlay(const KernelSurvey& survey, const BinGrid& grid, const Context& context);

/// "blocks of 4x4: 3 full, 5 partial, 8 empty", one phrase for each kind of mark, or one for the parts.
std::vector<std::pair<KernelMark, std::string>> kernelLegend(const KernelSurvey& survey);

} // namespace tenscope
