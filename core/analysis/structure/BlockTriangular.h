#pragma once

#include "core/analysis/structure/RankedEntries.h"
#include "core/tensor/Groups.h"

#include <array>

namespace tenscope {

/// The Dulmage-Mendelsohn decomposition of a matrix, as an order in which it is block upper triangular and a maximum
/// matching lies on the diagonal.
///
/// First comes the underdetermined block, then the square ones, and then the overdetermined block, which ends in the
/// unmatched rows. The unmatched columns belong to the first block, but stand last so that they do not shift the
/// diagonal.
struct BlockTriangularForm {
    /// For the rows and for the columns: their ranks in the new order, and their groups.
    std::array<std::vector<Index>, 2> orders;
    std::array<ModeGroups, 2> groups;
    std::size_t structuralRank = 0;
    std::size_t blocks = 0;
    /// The longest side of any block.
    std::size_t largestBlock = 0;
};

/// The ranks of the rows and of the columns must be apart.
BlockTriangularForm blockTriangularFormOf(const RankedEntries& matrix, const Context& context);

} // namespace tenscope
