#pragma once

#include "core/analysis/Slices.h"

// Splitting a range of a mode among workers. `slices` are those within it that have entries.
namespace tenscope {

struct ModePart {
    IndexRange indices;
    std::uint64_t entries = 0;
};

/// `count` must not exceed the range's length.
std::vector<ModePart> partsOfEqualLength(std::span<const SliceCount> slices, IndexRange range, std::uint64_t count);

/// The heaviest part is as light as whole slices allow. No part is empty, so there are fewer if the slices are.
std::vector<ModePart> partsOfEqualLoad(std::span<const SliceCount> slices, IndexRange range, std::uint64_t count);

} // namespace tenscope
