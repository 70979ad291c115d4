#pragma once

#include "core/analysis/structure/IndexLists.h"
#include "core/analysis/structure/RankedEntries.h"

namespace tenscope {

/// Pairs of a row and a column that share an entry, with none of either in two pairs. kNoIndex marks the unmatched.
struct Matching {
    std::vector<Index> columnOf;
    std::vector<Index> rowOf;
};

/// A matching of as many pairs as there can be. `rows` lists the columns of each of the matrix's rows. A diagonal that
/// is full is kept.
Matching maximumMatching(const RankedEntries& matrix, const IndexLists& rows, const Context& context);

} // namespace tenscope
