#pragma once

#include "core/analysis/structure/RankedEntries.h"
#include "core/tensor/Groups.h"

namespace tenscope {

inline constexpr std::size_t kMaxClusters = 256;

struct ModeClusters {
    /// The mode's ranks, group by group, and within each by falling number of entries.
    std::vector<Index> order;
    ModeGroups groups;
};

/// Where so many cells are stored, the pattern tells little, and the sizes of the values count too.
inline bool clustersByValues(const SparseTensor& tensor)
{
    return tensor.density() > 0.25;
}

/// Groups the indices of all modes at once, so that those of a group spread their entries alike over the blocks that
/// the other modes' groups make. It needs at least two modes.
///
/// `wanted` has the number of groups for each mode, or 0 to let the data decide. The result does not depend on the
/// threads.
std::vector<ModeClusters> clustersOf(const SparseTensor& tensor, const RankedEntries& entries,
                                     const std::vector<std::size_t>& wanted, const Context& context);

} // namespace tenscope
