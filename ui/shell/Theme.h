#pragma once

#include "core/base/Table.h"

#include <array>

namespace tenscope::ui {

enum class Theme : std::uint8_t { System, Light, Dark };

inline constexpr auto kThemes =
    std::to_array<Named<Theme>>({{"system", Theme::System}, {"light", Theme::Light}, {"dark", Theme::Dark}});

/// The one in the settings.
Theme savedTheme();
void saveTheme(Theme theme);

/// Sets the application's style, font, palette and style sheet.
void applyTheme(Theme theme);

} // namespace tenscope::ui
