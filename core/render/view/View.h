#pragma once

#include "core/analysis/Compared.h"
#include "core/analysis/KernelOverlay.h"
#include "core/base/Table.h"
#include "core/render/view/Layouts.h"
#include "core/render/view/Viewport.h"
#include "core/tensor/Numbering.h"
#include "core/tensor/Trace.h"

#include <array>
#include <optional>

namespace tenscope {

enum class Show : std::uint8_t { Auto, Density, Count, Pattern, Value };
enum class Reduce : std::uint8_t { Auto, Sum, Mean, Min, Max, AbsMax };
enum class Scale : std::uint8_t { Auto, Linear, Log };

/// Auto is the magnitude of complex values, and else the value. Nonzero is 1 or 0, and serves to count differences.
enum class Part : std::uint8_t { Auto, Real, Imaginary, Magnitude, Phase, Nonzero };

/// What profiles show. Off takes them from the edges of a single picture, and is Auto elsewhere.
enum class Weight : std::uint8_t { Auto, Entries, Sum, Off };

/// Whether cells are square, or stretched so that the plot fills its room. See Viewport::whole() for Auto.
enum class Aspect : std::uint8_t { Auto, Square, Fill };

inline constexpr auto kAspects =
    std::to_array<Named<Aspect>>({{"auto", Aspect::Auto}, {"square", Aspect::Square}, {"fill", Aspect::Fill}});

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

inline constexpr auto kParts = std::to_array<Named<Part>>({{"auto", Part::Auto},
                                                           {"real", Part::Real},
                                                           {"imaginary", Part::Imaginary},
                                                           {"magnitude", Part::Magnitude},
                                                           {"phase", Part::Phase}});

inline constexpr auto kWeights = std::to_array<Named<Weight>>(
    {{"auto", Weight::Auto}, {"entries", Weight::Entries}, {"sum", Weight::Sum}, {"off", Weight::Off}});
inline constexpr auto kBinSizes = std::to_array<Named<int>>({{"1", 1}, {"2", 2}, {"4", 4}});

struct ValueRange {
    double low = 0;
    double high = 1;

    /// Parses LO:HI.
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
    Part part = Part::Auto;
    bool isReversed = false;

    bool operator==(const ColorOptions&) const = default;
};

/// The indices of one mode that a view selects.
struct ModeChoice {
    IndexRange range{0, kOpenEnd};
    /// Only the index in `range` that has the most entries, wherever a new tensor puts that.
    bool fullest = false;

    bool isSlice() const { return fullest || range.size() == 1; }
    bool operator==(const ModeChoice&) const = default;
};

/// Parses ":,10:20,5" or "fullest,:,:". TypedView also takes labels.
std::vector<ModeChoice> parseChoices(std::string_view text, Numbering numbering = userNumbering());

/// From where a 3D view is seen, in degrees. From 0, 0 it looks like the single picture.
struct Camera {
    double yaw = 32;
    double pitch = 22;

    /// Parses YAW,PITCH.
    static Camera parse(std::string_view text);

    bool operator==(const Camera&) const = default;
};

struct Arrangement {
    Layout layout = Layout::Single;
    /// The mode that a montage's tiles and a 3D view's depth run along. See View::depthMode().
    std::optional<std::size_t> depth = {};
    /// A montage's page, from 0. Unset for the page that holds the selected slice.
    std::optional<std::uint64_t> page = {};
    bool skipEmpty = false;
    Camera camera = {};
    Weight weight = Weight::Auto;
    /// The number of slices on a montage's page. Unset for as many as fit.
    std::optional<std::uint64_t> tiles = {};
    Aspect aspect = Aspect::Auto;

    const LayoutKind& kind() const { return kindOf(layout); }
    bool hasDepth() const { return !kind().depthRole.empty(); }
    bool operator==(const Arrangement&) const = default;
};

/// A page's number, which counts from 1, as a place from 0.
std::uint64_t parsePage(std::string_view text);
std::uint64_t parseTiles(std::string_view text);

/// How to look at a tensor: two modes are the axes, and the others are projected over what is chosen of them.
/// A vector is seen as a matrix of one column, so for it, too, the axes are 0 and 1.
struct View {
    std::size_t rowMode = 0;
    std::size_t columnMode = 1;
    /// One per mode; empty to select everything.
    std::vector<ModeChoice> choices = {};
    /// Unset to see all that is chosen.
    std::optional<Viewport> viewport = {};
    ColorOptions colors = {};
    /// These are drawn only if the tensor has a trace.
    std::set<Overlay> overlays = {};
    Arrangement arrangement = {};
    /// Drawn over a single picture.
    KernelOverlay kernelOverlay = {};
    /// These apply only if the recipe has a reference.
    CompareOptions compare = {};
    /// Whether the groups that an ordering has found are outlined.
    bool hasOutlines = true;

    /// The mode in `arrangement.depth`, unless that is an axis; else the first mode that is no axis.
    std::size_t depthMode() const;

    /// A view with the same colors, overlays and layout, but with the default axes and everything selected.
    View styleAlone() const;

    bool isAxis(std::size_t mode) const { return mode == rowMode || mode == columnMode; }
    ModeChoice choice(std::size_t mode) const { return mode < choices.size() ? choices[mode] : ModeChoice(); }

    bool operator==(const View&) const = default;
};

/// Throws a UsageError that says why, if the view does not fit the shape.
void requireFit(const View& view, const Shape& shape);

} // namespace tenscope
