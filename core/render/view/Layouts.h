#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace tenscope {

enum class Layout : std::uint8_t { Single, Pairs, Montage, ThreeD };

/// A row of the table of layouts. `--layout`, the window's tabs and the modes' controls are derived from it, and other
/// code asks a row what its layout can do. Each layout is drawn by one file in ui/figure/scenes.
struct LayoutKind {
    std::string_view name;
    Layout value;
    std::string_view title;
    std::string_view help;
    /// The fewest modes that it can show.
    std::size_t leastOrder;
    /// It is one grid of bins between two axes, and so can be zoomed, overlaid, drawn bare and saved as numbers.
    bool isOnePlot = false;
    /// Two modes are the axes, and the others are slices or projected. If not, all modes play the same part.
    bool hasAxes = true;
    /// What a third mode runs along; empty if the layout has no place for one.
    std::string_view depthRole = {};
    bool hasPages = false;
    /// Set if recipes hold another name, which `--layout` takes too.
    std::string_view storedName = {};
};

/// In the order of the enumeration.
inline constexpr auto kLayouts = std::to_array<LayoutKind>({
    {"single", Layout::Single, "Picture", "A single picture of two modes", 1, true},
    {"pairs", Layout::Pairs, "Pairs", "Every pair of modes at once", 2, false, false},
    {"montage", Layout::Montage, "Montage", "The slices side by side", 3, false, true, "tiles", true},
    {"3d", Layout::ThreeD, "3D", "Three modes in a box that can be turned", 3, false, true, "depth", false, "cloud"},
});

constexpr const LayoutKind& kindOf(Layout layout)
{
    return kLayouts[static_cast<std::size_t>(layout)];
}

} // namespace tenscope
