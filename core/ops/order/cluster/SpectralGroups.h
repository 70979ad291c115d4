#pragma once

#include "core/ops/order/cluster/SlicedEntries.h"

namespace tenscope {

/// The group of each of a mode's indices.
using GroupNumbers = std::vector<std::uint8_t>;

/// A first guess at so many groups in each mode; a mode that is no longer gets a group for each index.
///
/// Two indices are alike if their entries share a fiber, which judges the whole tensor; and if they share an index in
/// another mode, which still tells something where fibers have one entry each. The leading eigenvectors of that
/// likeness give each index a point, and k-means groups the points. `sliced` may hold only a sample of the entries.
std::vector<GroupNumbers> spectralGroups(const IndexColumns& entries, const SlicedEntries& sliced,
                                         std::span<const std::size_t> counts, const Context& context);

} // namespace tenscope
