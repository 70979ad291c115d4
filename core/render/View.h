#pragma once

#include "core/base/Table.h"
#include "core/render/Viewport.h"
#include "core/tensor/Numbering.h"
#include "core/tensor/Trace.h"

#include <array>
#include <optional>

namespace tenscope {

enum class Show : std::uint8_t { Auto, Density, Count, Pattern, Value };
enum class Reduce : std::uint8_t { Auto, Sum, Mean, Min, Max, AbsMax };
enum class Scale : std::uint8_t { Auto, Linear, Log };

inline constexpr auto kShows = std::to_array<Named<Show>>({{"auto", Show::Auto},
                                                           {"density", Show::Density},
                                                           {"count", Show::Count},
                                                           {"pattern", Show::Pattern},
                                                           {"value", Show::Value}});
inline constexpr auto kReductions = std::to_array<Named<Reduce>>({{"auto", Reduce::Auto},
                                                                  {"sum", Reduce::Sum},
                                                                  {"mean", Reduce::Mean},
                                                                  {"min", Reduce::Min},
                                                                  {"max", Reduce::Max},
                                                                  {"absmax", Reduce::AbsMax}});
inline constexpr auto kScales =
    std::to_array<Named<Scale>>({{"auto", Scale::Auto}, {"linear", Scale::Linear}, {"log", Scale::Log}});

inline constexpr auto kBinSizes = std::to_array<Named<int>>({{"1", 1}, {"2", 2}, {"4", 4}});

struct ValueRange {
    double low = 0;
    double high = 1;

    /// From LO:HI.
    static ValueRange parse(std::string_view text);

    bool operator==(const ValueRange&) const = default;
};

struct ColorOptions {
    Show show = Show::Auto;
    Reduce reduce = Reduce::Auto;
    Scale scale = Scale::Auto;
    std::optional<ValueRange> range = {};
    /// A name from colorMaps().
    std::string colorMap = "auto";
    /// The least size of a bin on screen: 1, 2 or 4 pixels.
    int binPixels = 1;

    bool operator==(const ColorOptions&) const = default;
};

/// What a view takes of one mode.
struct ModeChoice {
    IndexRange range{0, kOpenEnd};
    /// Only the index in `range` that has the most entries, wherever a new tensor puts that.
    bool fullest = false;

    bool isSlice() const { return fullest || range.size() == 1; }
    bool operator==(const ModeChoice&) const = default;
};

/// From ":,10:20,5" or "fullest,:,:".
std::vector<ModeChoice> parseChoices(std::string_view text);

/// How to look at a tensor: two modes are the axes, and the others are projected over what is chosen of them.
/// A vector is seen as a matrix of one column, so for it, too, the axes are 0 and 1.
struct View {
    std::size_t rowMode = 0;
    std::size_t columnMode = 1;
    /// One per mode, or none for all of each.
    std::vector<ModeChoice> choices = {};
    /// Unset to see all that is chosen.
    std::optional<Viewport> viewport = {};
    ColorOptions colors = {};
    /// They show where the tensor has a trace.
    std::set<Overlay> overlays = {};

    bool isAxis(std::size_t mode) const { return mode == rowMode || mode == columnMode; }
    ModeChoice choice(std::size_t mode) const { return mode < choices.size() ? choices[mode] : ModeChoice(); }

    bool operator==(const View&) const = default;
};

/// Throws a UsageError that says why, if the view does not fit the shape.
void requireFit(const View& view, const Shape& shape);

} // namespace tenscope
