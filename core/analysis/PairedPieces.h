#pragma once

#include "core/tensor/Entries.h"

#include <span>
#include <vector>

namespace tenscope {

/// The place of the first entry that is not before a cell.
std::size_t placeOfCell(const EntryBatch& entries, std::span<const Index> cell);

/// The entries that two tensors have in one stretch of cells.
struct PairedPiece {
    EntryBatch a;
    EntryBatch b;
};

/// Cuts two sorted runs of one order at the same cells, so that threads can walk them side by side.
std::vector<PairedPiece> pairedPieces(const EntryBatch& a, const EntryBatch& b);

} // namespace tenscope
