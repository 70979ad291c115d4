#pragma once

#include "core/render/bins/BinGrid.h"
#include "core/tensor/build/EntryStream.h"

namespace tenscope {

/// Where a picture's entries come from, if not from a scan of its tensor.
class EntrySupply {
public:
    EntrySupply() = default;
    EntrySupply(const EntrySupply&) = delete;
    EntrySupply& operator=(const EntrySupply&) = delete;
    virtual ~EntrySupply() = default;

    /// Adds to each grid the entries that it covers.
    virtual void fill(std::span<BinGrid> grids, const Context& context) = 0;
    /// Batches that hold all the entries within the cells, and perhaps others.
    virtual void forEachBatch(const Selection& cells, const BatchVisitor& visit, const Context& context) = 0;
};

/// Fills the grids from the supply, or by a scan of the tensor if the supply is null.
void fillGrids(std::span<BinGrid> grids, const SparseTensor& tensor, EntrySupply* supply, const Context& context);

} // namespace tenscope
