#pragma once

#include "core/tensor/SparseTensor.h"

// Indices and cells as users read and type them, where modes may have labels.
namespace tenscope {

/// "17", or "17 affects" where the index has a label.
std::string nameOfIndex(const ModeInfo& mode, std::uint64_t index);

/// "(12, 40, 17)", with the labels that there are. Ranges longer than one index have none.
std::string nameOfCells(std::span<const ModeInfo> modes, std::span<const IndexRange> cells);

/// A number, a label, or a part of only one label. Quotes make a number a label. Throws a UsageError.
Index findIndex(const TensorInfo& info, std::size_t mode, std::string_view text);

/// The same, or a range of numbers such as "10:20". It lies within the mode, or has an open end.
IndexRange findRange(const TensorInfo& info, std::size_t mode, std::string_view text);

/// One index per mode, between commas or else blanks, and perhaps in parentheses.
std::vector<Index> findCell(const TensorInfo& info, std::string_view text);

} // namespace tenscope
