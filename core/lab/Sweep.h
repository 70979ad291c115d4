#pragma once

#include "core/generate/Shapes.h"
#include "core/recipe/Recipe.h"
#include "core/recipe/TypedView.h"
#include "core/render/Frame.h"

namespace tenscope {

struct SweepAxis {
    /// A parameter, "seed", or a symbol of the shape.
    std::string key;
    std::vector<std::string> values;

    /// From "spread=1,2,4"; "seed=1:6" lists all whole numbers in a range.
    static SweepAxis parse(std::string_view text);

    bool operator==(const SweepAxis&) const = default;
};

/// A generator, run for every combination of the values of one or two keys.
struct Sweep {
    static constexpr std::size_t kMostTiles = 400;

    Recipe recipe;
    /// With two, the first runs down the rows.
    std::vector<SweepAxis> axes;
    /// If set, it takes the place of the source's shape. Its symbols get their sizes from `sizes` or from an axis.
    std::optional<ShapePattern> shape = {};
    Settings sizes = {};
    /// It is applied to the recipe's view once the first tile's tensor is there.
    TypedView typed = {};

    /// Throws a UsageError unless there are one or two different keys, and not too many tiles.
    std::size_t tileCount() const;

    /// The generator, and what all tiles have in common.
    std::string title() const;

    /// One value per axis.
    std::vector<std::string> valuesOf(std::size_t tile) const;
    Source sourceOf(std::size_t tile) const;
};

/// The results of a sweep, on one color scale. The tensors themselves are not kept.
struct Sheet {
    struct Tile {
        std::vector<std::string> values;
        Source source;
        Shape shape;
        Summary summary;
        double density = 0;
        /// Null if the tile has failed, and `failure` then says why.
        FramePtr frame = {};
        std::string failure = {};
    };

    std::vector<SweepAxis> axes;
    std::vector<Tile> tiles = {};
    /// Which modes the tiles show.
    std::string details = {};

    /// One for each tile that has failed.
    std::vector<Note> notes() const;
};

/// Each tile's picture is as large as fits `room`. It throws only if all tiles fail.
Sheet runSweep(const Sweep& sweep, PixelSize room, Background background, const Context& context);

/// A column for each key, then shape, nnz, density, min, max, sum and stored_zeros.
std::string sheetAsCsv(const Sheet& sheet);

} // namespace tenscope
