#pragma once

#include "core/ops/order/Orderings.h"

#include <filesystem>

// Files that hold an order. Each lists, position by position, the index that goes there, as p does in A[p] and A(p, p).
namespace tenscope {

/// Takes a table as writeOrder() makes one, or a list of indices or labels as text, or a vector as .npy, .npz or .mat.
/// Where no mode is chosen, a list applies to all the modes that it fits.
TensorPtr reorderFromFile(const SparseTensor& tensor, const std::filesystem::path& path, const ChosenModes& modes,
                          const Context& context, std::vector<Note>& notes);

/// Writes the indices that the tensor's positions had in its source, in the user's numbering. A .csv file gets a row
/// for each position in each mode, with its label and group. Any other gets one index to a line, which needs all the
/// modes to share one order. Where no mode is chosen, it takes those that a step has renumbered.
std::vector<Note> writeOrder(const SparseTensor& tensor, const ChosenModes& modes, const std::filesystem::path& path,
                             const Context& context);

} // namespace tenscope
