#pragma once

#include "core/render/bins/BinGrid.h"

namespace tenscope {

/// Bins a view of entries whose shape is not known yet. Its bins double whenever an index falls beyond them, and are
/// never larger than those of any picture up to its size; so that picture is the one that a scan would give.
class GrowingBins {
public:
    /// It ignores the viewport, and must not be asked for a fullest slice.
    GrowingBins(View view, PixelSize size);

    void add(const EntryBatch& entries, const Context& context);
    /// The least shape that holds what was added.
    Shape reach() const;
    /// Once the shape is known: a grid for each total that the view's picture may need. None if the view does not fit.
    std::vector<BinGrid> gridsFor(const TensorInfo& info) const&;
    std::vector<BinGrid> gridsFor(const TensorInfo& info) &&;

private:
    Plane planeIn(const Shape& shape) const;
    /// The grid of the k-th total, with bins that reach to the last row and column.
    BinGrid regridded(std::size_t k, const Plane& plane, std::uint64_t lastRow, std::uint64_t lastColumn) const;
    void regrid(const Plane& plane, std::uint64_t lastRow, std::uint64_t lastColumn);
    void begin(const EntryBatch& entries);

    View m_view;
    PixelSize m_size;
    std::vector<Index> m_highest;
    std::vector<Quantity> m_quantities;
    std::vector<BinGrid> m_grids;
};

} // namespace tenscope
