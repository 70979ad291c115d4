#pragma once

#include <QIcon>

namespace tenscope::ui {

enum class Glyph : std::uint8_t {
    Play,
    Pause,
    Dice,
    Close,
    Lock,
    Previous,
    Next,
    Back,
    Forward,
    Plus,
    Peak,
    Colors,
    Sidebar,
    Grid,
    List
};

/// Drawn in the palette's text color, so it suits the light theme and the dark.
QIcon glyphIcon(Glyph glyph);

} // namespace tenscope::ui
