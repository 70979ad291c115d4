#pragma once

#include "core/render/Frame.h"

namespace tenscope {

enum class TerminalColors : std::uint8_t { None, Indexed, Direct };

/// The room for a frame's pixels in a terminal of so many columns and lines. Each character holds two, one above the
/// other, and so they are about square.
PixelSize terminalPixels(PixelSize characters);

/// A frame with a heading, the ends of its axes and a key to its colors. Without colors, it shows what is stored.
std::string terminalFigure(const Frame& frame, std::string_view title, TerminalColors colors);

} // namespace tenscope
