#pragma once

#include "core/analysis/structure/RankedEntries.h"
#include "core/tensor/Groups.h"

namespace tenscope {

/// Both ways between a mode's old numbers and its new ones. Empty for a mode that keeps them.
struct IndexMap {
    /// Writes the new number of each of some indices that have entries.
    std::function<void(std::span<const Index>, Index*)> writeNew;
    std::function<Index(Index)> oldOf;
    std::shared_ptr<const ModeGroups> groups = {};
};

/// `order` lists the ranks of the used indices in their new order. The other indices follow in their old one.
IndexMap mapOfOrder(const UsedPtr& used, std::vector<Index> order, ModeGroups groups = {});

/// One map for each mode, from an order of all the vertices.
std::vector<IndexMap> mapsOfVertices(const RankedEntries& entries, std::span<const Index> order);

/// The tensor with new numbers, in a shape that holds them. Labels follow, and each mode remembers the old numbers.
TensorPtr renumber(const SparseTensor& tensor, const Shape& shape, const std::vector<IndexMap>& maps,
                   const Context& context);

} // namespace tenscope
