#pragma once

#include "core/base/Context.h"
#include "core/tensor/Entries.h"
#include "core/tensor/build/Origins.h"

namespace tenscope {

/// What sorting needs for each entry, besides the entry and its origin.
inline constexpr std::size_t kSortBytesPerEntry = sizeof(std::uint64_t) + sizeof(std::uint16_t);

/// Sorts entries row-major, keeping equal coordinates in their order. Their origins move with them.
/// All indices must lie within the shape.
/// Returns whether any two have the same coordinate.
bool sortEntries(const EntrySpace& entries, Origins& origins, const Shape& shape, const Context& context);

} // namespace tenscope
