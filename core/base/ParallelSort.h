#pragma once

#include "core/base/Parallel.h"

#include <tbb/parallel_sort.h>

namespace tenscope {

/// Like the loops of Parallel.h, it either does all its work or throws. TBB's sort takes no context of its own, and so
/// runs within a loop of one round.
template <class Range, class IsBefore = std::less<>>
void parallelSort(Range& range, const IsBefore& isBefore = {})
{
    parallelFor(0, 1, [&](int) { tbb::parallel_sort(range.begin(), range.end(), isBefore); });
}

} // namespace tenscope
