#pragma once

#include "core/base/Table.h"
#include "core/render/view/Viewport.h"

#include <array>
#include <optional>
#include <span>

namespace tenscope {

/// A transparent figure has the inks of a light one.
enum class Paper : std::uint8_t { Light, Dark, Transparent };

inline constexpr auto kPapers =
    std::to_array<Named<Paper>>({{"light", Paper::Light}, {"dark", Paper::Dark}, {"transparent", Paper::Transparent}});

/// How far apart an axis has its ticks, in indices.
struct TickStep {
    static constexpr std::uint64_t kAuto = 0;
    static constexpr std::uint64_t kNone = UINT64_MAX;

    std::uint64_t rows = kAuto;
    std::uint64_t columns = kAuto;

    /// From "auto", "none" or a number; or from two of those, for the rows and the columns, such as "1,6".
    static TickStep parse(std::string_view text);
    std::string toString() const;

    bool operator==(const TickStep&) const = default;
};

/// The rows and columns of a figure that has several panels.
struct GridShape {
    static constexpr std::size_t kMostPanels = 64;

    /// Both are 0 for the grid that makes the panels largest.
    std::size_t rows = 0;
    std::size_t columns = 0;
    /// Rows and columns stay even if no panel is in them, since more panels are to come.
    bool keepsHoles = false;

    /// From "2x3", the rows first, or "auto".
    static GridShape parse(std::string_view text);
    std::string toString() const;

    bool operator==(const GridShape&) const = default;
};

struct FigureOptions {
    /// Unset for the input's name.
    std::optional<std::string> title = {};
    PixelSize size{1024, 768};
    /// Only the data, stretched to `size`.
    bool bare = false;
    /// Pixels per inch; 0 for a picture that has no size on paper.
    double dpi = 0;
    /// How many pixels the figure has for each that it would have on a plain screen; 0 to go by the size and the dpi.
    double textScale = 0;
    Paper paper = Paper::Light;
    /// The title, and the line below it.
    bool heading = true;
    bool colorBar = true;
    /// Whether indices go by their labels, where they have any.
    bool labels = true;
    /// From the first mode on; an empty one leaves the mode its own.
    std::vector<std::string> modeNames = {};
    /// The text beside the color bar; unset for the name of the quantity.
    std::optional<std::string> legend = {};
    /// A font family; empty for the usual one.
    std::string font = {};
    /// In points. It overrules `textScale`, unless it is 0.
    double fontSize = 0;
    TickStep ticks = {};
    /// The user has given the size, so the page is not cropped to square cells.
    bool keepsSize = false;
    GridShape grid = {};
    /// One for each panel, or one for all. See expandCaption().
    std::vector<std::string> captions = {};
    double framesPerSecond = 10;

    /// From "1024x768", or "3.3x2.5in", for which a dpi of 0 becomes 300. Text goes by the new size.
    void setSize(std::string_view text);
    /// As setSize() takes it.
    std::string sizeText() const;
    /// A figure that has a size on paper keeps it.
    void setDpi(double resolution);
    bool operator==(const FigureOptions&) const = default;
};

struct FigurePreset {
    std::string_view name;
    std::string_view help;
    void (*apply)(FigureOptions&);
};

std::span<const FigurePreset> figurePresets();

/// Whether that is the size of a figure for which none was given, or that of a preset for print.
bool isUsualSize(PixelSize size);

/// These parsers throw a UsageError for text that they cannot take.
double parseDpi(std::string_view text);
double parseTextScale(std::string_view text);
double parseFontSize(std::string_view text);
double parseFrameRate(std::string_view text);
/// From "user,item,time".
std::vector<std::string> parseModeNames(std::string_view text);

} // namespace tenscope
