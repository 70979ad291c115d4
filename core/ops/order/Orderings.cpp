#include "core/ops/order/Orderings.h"

#include "core/analysis/structure/BlockTriangular.h"
#include "core/analysis/structure/IndexLists.h"
#include "core/generate/RandomStream.h"
#include "core/ops/order/GraphOrders.h"
#include "core/ops/order/IndexMap.h"
#include "core/ops/order/LexiOrder.h"
#include "core/ops/order/cluster/Clustering.h"
#include "core/tensor/Numbering.h"

#include <fmt/format.h>

#include <bit>

namespace tenscope {
namespace {

using Square = RankedEntries::Square;

/// In what clustering looks at. It compares sums of hashes, which takes one pass; a mistake is as likely as guessing 64
/// bits.
bool isSymmetricToClustering(const SparseTensor& tensor, const Context& context)
{
    if (!isSquareMatrix(tensor.shape())) {
        return false;
    }
    const bool byValues = clustersByValues(tensor);
    std::uint64_t balance = 0;
    for (std::size_t i = 0; i < tensor.nnz(); ++i) {
        context.checkpoint();
        const std::uint64_t row = tensor.indices(0)[i];
        const std::uint64_t column = tensor.indices(1)[i];
        const std::uint64_t value =
            byValues ? std::bit_cast<std::uint32_t>(static_cast<float>(tensor.values()[i])) * kGoldenStep : 0;
        balance += scrambled(value + (row << 32U) + column) - scrambled(value + (column << 32U) + row);
    }
    return balance == 0;
}

std::string inWords(const Shape& shape)
{
    return shape.order() == 1 ? "a vector" : shape.toString(" × ");
}

void requireSlices(const SparseTensor& tensor, std::string_view what)
{
    if (tensor.order() == 1) {
        throw UsageError(
            fmt::format("{} compares slices, and so needs at least two modes; 'reorder sum' sorts a vector", what));
    }
}

/// The number of groups for each mode of the tensor.
std::vector<std::size_t> wantedGroups(const SparseTensor& tensor, const RankedEntries& entries,
                                      const std::vector<std::size_t>& modes, const std::vector<std::size_t>& groups)
{
    if (groups.size() > 1 && groups.size() != modes.size()) {
        throw UsageError(fmt::format("give one number of groups, or one for each of the {} modes", modes.size()));
    }
    std::vector<std::size_t> wanted(tensor.order());
    for (std::size_t k = 0; k < modes.size() && !groups.empty(); ++k) {
        const std::size_t asked = groups[std::min(k, groups.size() - 1)];
        if (asked > kMaxClusters) {
            throw LimitError(fmt::format("a mode can have at most {} groups", kMaxClusters));
        }
        wanted[modes[k]] = std::min(asked, entries.lengths[modes[k]]);
    }
    return wanted;
}

} // namespace

std::vector<std::size_t> modesAmong(const SparseTensor& tensor, const ChosenModes& modes)
{
    for (const std::size_t mode : modes) {
        requireMode(tensor.shape(), mode);
        if (std::ranges::count(modes, mode) > 1) {
            throw UsageError(tensor.modeName(mode) + " is given twice");
        }
    }
    return modes.empty() ? modesBut(tensor) : modes;
}

void requireSquareMatrix(const Shape& shape, std::string_view what)
{
    if (!isSquareMatrix(shape)) {
        throw UsageError(fmt::format("{} needs a square matrix, and this tensor is {}{}", what, inWords(shape),
                                     shape.order() > 2 ? "; 'select' or 'reduce' drops a mode" : ""));
    }
}

TensorPtr reorderByComponents(const SparseTensor& tensor, const ChosenModes& modes, const Context& context)
{
    const RankedEntries entries(tensor, Square::Together, context);
    const Components components = componentsOf(entries, context);
    std::vector<IndexMap> maps(tensor.order());
    for (const std::size_t mode : modesAmong(tensor, modes)) {
        const std::vector<Index> ranks = numbersBelow(entries.lengths[mode]);
        const IndexLists members(std::span(components.ofVertex).subspan(entries.firstVertices[mode], ranks.size()),
                                 ranks, components.count, context);
        ModeGroups groups;
        for (std::size_t component = 0; component < components.count; ++component) {
            groups.groups.push_back({static_cast<Index>(members.startOf(component + 1)), Group::Role::Component});
        }
        maps[mode] =
            mapOfOrder(entries.used[mode], {members.items().begin(), members.items().end()}, std::move(groups));
    }
    return renumber(tensor, tensor.shape(), maps, context);
}

TensorPtr reorderToBlockTriangular(const SparseTensor& matrix, const Context& context)
{
    if (matrix.order() != 2) {
        throw UsageError(fmt::format("a block triangular form needs a matrix, and this tensor is {}{}",
                                     inWords(matrix.shape()),
                                     matrix.order() > 2 ? "; 'matricize' or 'select' makes one" : ""));
    }
    const RankedEntries entries(matrix, Square::Apart, context);
    BlockTriangularForm form = blockTriangularFormOf(entries, context);
    std::vector<IndexMap> maps(2);
    for (std::size_t mode = 0; mode < 2; ++mode) {
        maps[mode] = mapOfOrder(entries.used[mode], std::move(form.orders[mode]), std::move(form.groups[mode]));
    }
    return renumber(matrix, matrix.shape(), maps, context);
}

TensorPtr reorderByDissection(const SparseTensor& matrix, const Context& context)
{
    requireSquareMatrix(matrix.shape(), "nested dissection");
    const IndexMap map = [&] {
        const RankedEntries entries(matrix, Square::Together, context);
        const Graph graph(entries, context);
        const std::vector<Index> order = nestedDissection(graph, context);
        return mapOfOrder(entries.used[0], order, separatorsIn(graph, order, context));
    }();
    return renumber(matrix, matrix.shape(), {map, map}, context);
}

TensorPtr reorderByClusters(const SparseTensor& tensor, const ChosenModes& modes,
                            const std::vector<std::size_t>& groups, const Context& context, std::vector<Note>& notes)
{
    requireSlices(tensor, "clustering");
    const std::vector<std::size_t> chosen = modesAmong(tensor, modes);
    const RankedEntries entries(tensor, Square::Apart, context);
    const std::vector<std::size_t> wanted = wantedGroups(tensor, entries, chosen, groups);
    std::vector<ModeClusters> clusters = clustersOf(tensor, entries, wanted, context);
    if (chosen.size() == 2 && wanted[0] == wanted[1] && isSymmetricToClustering(tensor, context)) {
        clusters[1] = clusters[0];
    }
    std::vector<IndexMap> maps(tensor.order());
    std::string found;
    bool hasGroups = false;
    for (const std::size_t mode : chosen) {
        const std::size_t count = clusters[mode].groups.groups.size();
        hasGroups = hasGroups || count > 1 || wanted[mode] > 0;
        found += fmt::format("{}{} in {}", found.empty() ? "" : ", ", counted(count, "group", "groups"),
                             tensor.modeName(mode));
        maps[mode] = mapOfOrder(entries.used[mode], std::move(clusters[mode].order), std::move(clusters[mode].groups));
    }
    if (!hasGroups) {
        notes.push_back({Note::Topic::Layout, "reorder cluster has found no groups beyond chance, and has kept the "
                                              "order; 'reorder cluster 4' makes four anyway"});
        return tensor.withModes(tensor.info().modes);
    }
    notes.push_back({Note::Topic::Layout, "reorder cluster has made " + found, true});
    return renumber(tensor, tensor.shape(), maps, context);
}

TensorPtr reorderLexically(const SparseTensor& tensor, const ChosenModes& modes, const Context& context)
{
    requireSlices(tensor, "the Lexi-Order");
    const std::vector<std::size_t> chosen = modesAmong(tensor, modes);
    const RankedEntries entries(tensor, Square::Apart, context);
    std::vector<std::vector<Index>> orders = lexiOrders(entries, chosen, context);
    std::vector<IndexMap> maps(tensor.order());
    for (const std::size_t mode : chosen) {
        maps[mode] = mapOfOrder(entries.used[mode], std::move(orders[mode]));
    }
    return renumber(tensor, tensor.shape(), maps, context);
}

} // namespace tenscope
