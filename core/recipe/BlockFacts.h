#pragma once

#include "core/recipe/Description.h"
#include "core/render/Outlines.h"

namespace tenscope {

/// A block's size, entries and density, and then the members of each axis: their labels, or else the indices that they
/// had in the source. Only the first `mostMembers` are named.
std::vector<Fact> describeBlock(const SparseTensor& tensor, const Plane& plane, const GroupBlock& block,
                                std::size_t mostMembers, const Context& context);

} // namespace tenscope
