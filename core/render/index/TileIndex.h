#pragma once

#include "core/platform/Column.h"
#include "core/render/bins/BinGrid.h"
#include "core/render/index/TileTree.h"

namespace tenscope {

/// The pictures that an index can serve.
struct TileKey {
    std::size_t rowMode = 0;
    std::size_t columnMode = 1;
    /// Modes of which a frame shows one slice. The index holds all their slices, each as a layer.
    std::vector<std::size_t> layerModes = {};
    /// Whole in those modes.
    Selection selection = {};
    Fold fold = Fold::Count;
    Part part = Part::Real;
    /// A bin is about 2^skew times as high as it is wide. An index serves other bins too, but more slowly.
    int skew = 0;

    static TileKey of(const BinGrid& grid);
    bool serves(const BinGrid& grid) const;
    std::uint64_t layerOf(const Plane& plane) const;
    bool operator==(const TileKey&) const = default;
};

/// Fills a grid in a time that follows its bins and not the entries. It is a quadtree over a copy of the entries' two
/// indices, in which each crowded node keeps its totals in a small grid. The totals are those of a scan, but for
/// rounding in sums.
class TileIndex {
public:
    /// Throws a LimitError if it does not fit the budget.
    TileIndex(const SparseTensor& tensor, TileKey key, const Context& context = {});
    /// From what tree(), points() and cells() gave for an index with that key.
    TileIndex(TileKey key, std::string_view tree, PageBlock points, PageBlock cells);

    const TileKey& key() const { return m_key; }
    std::size_t memoryBytes() const { return m_pointBytes + m_cellBytes; }

    /// Its parts as bytes, for storing it. Only the same build of the program can read them.
    std::string tree() const;
    std::string_view points() const { return {reinterpret_cast<const char*>(m_points.data()), m_pointBytes}; }
    std::string_view cells() const { return {reinterpret_cast<const char*>(m_cells.data()), m_cellBytes}; }
    /// The key must serve the grid. Returns how many points and cells that took.
    std::uint64_t fill(BinGrid& grid) const;

private:
    template <class Point>
    friend class TileSorter;
    template <class Point, Fold Kind>
    friend class TileReader;

    TileKey m_key;
    std::vector<tiles::Level> m_levels;
    Column<std::byte> m_points;
    Column<std::byte> m_cells;
    tiles::Node m_root;
    std::size_t m_pointBytes = 0;
    std::size_t m_cellBytes = 0;
};

using IndexPtr = std::shared_ptr<const TileIndex>;

} // namespace tenscope
