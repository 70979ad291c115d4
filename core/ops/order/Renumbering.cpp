#include "core/ops/order/Renumbering.h"

#include "core/analysis/structure/IndexLists.h"
#include "core/ops/order/GraphOrders.h"
#include "core/ops/order/IndexMap.h"
#include "core/ops/order/SortedModes.h"
#include "core/tensor/Numbering.h"

namespace tenscope {
namespace {

/// The modes of each set keep the indices that any of them uses.
TensorPtr compactSets(const SparseTensor& tensor, const std::vector<std::vector<std::size_t>>& sets,
                      const Context& context)
{
    std::vector<std::uint64_t> sizes = tensor.shape().sizes();
    std::vector<IndexMap> maps(tensor.order());
    for (const std::vector<std::size_t>& modes : sets) {
        const UsedPtr used = modes.empty() ? nullptr : usedIn(tensor, modes, context);
        for (const std::size_t mode : modes) {
            maps[mode] = mapOfOrder(used, numbersBelow(used->size()));
            sizes[mode] = std::max<std::size_t>(used->size(), 1);
        }
    }
    return renumber(tensor, Shape(sizes), maps, context);
}

std::vector<IndexMap> mapsByGraph(const SparseTensor& tensor, Ordering ordering, const Context& context)
{
    const RankedEntries entries(tensor, RankedEntries::Square::Together, context);
    const Graph graph(entries, context);
    return mapsOfVertices(entries, ordering == Ordering::Rcm ? reverseCuthillMcKee(graph, context)
                                                             : approximateMinimumDegree(graph, context));
}

} // namespace

TensorPtr compact(const SparseTensor& tensor, std::optional<std::size_t> mode, const Context& context)
{
    std::vector<std::vector<std::size_t>> sets;
    for (const std::size_t chosen : modesAmong(tensor, mode ? ChosenModes{*mode} : ChosenModes())) {
        sets.push_back({chosen});
    }
    return compactSets(tensor, sets, context);
}

TensorPtr compactTogether(const SparseTensor& tensor, const std::vector<std::size_t>& modes, const Context& context)
{
    for (const std::size_t mode : modes) {
        requireMode(tensor.shape(), mode);
        if (tensor.shape()[mode] != tensor.shape()[modes.front()]) {
            throw UsageError("modes that are compacted together must be equally long");
        }
    }
    return compactSets(tensor, {modes}, context);
}

TensorPtr reorder(const SparseTensor& tensor, Ordering ordering, std::uint64_t seed, const Context& context)
{
    switch (ordering) {
    case Ordering::Degree: return sortModes(tensor, {}, SortKey::Entries, context);
    case Ordering::Random: return shuffleModes(tensor, {}, seed, context);
    default: return renumber(tensor, tensor.shape(), mapsByGraph(tensor, ordering, context), context);
    }
}

TensorPtr sortMode(const SparseTensor& tensor, std::size_t mode, SortKey key, const Context& context)
{
    return sortModes(tensor, {mode}, key, context);
}

} // namespace tenscope
