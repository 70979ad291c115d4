#include "core/render/bins/EntrySupply.h"

namespace tenscope {

void fillGrids(std::span<BinGrid> grids, const SparseTensor& tensor, EntrySupply* supply, const Context& context)
{
    if (supply != nullptr) {
        supply->fill(grids, context);
        return;
    }
    for (BinGrid& grid : grids) {
        grid.add(tensor.candidates(grid.covered()), context);
    }
}

} // namespace tenscope
