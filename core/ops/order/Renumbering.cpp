#include "core/ops/order/Renumbering.h"

#include "core/analysis/Slices.h"
#include "core/base/Text.h"
#include "core/generate/RandomPermutation.h"
#include "core/ops/order/GraphOrders.h"
#include "core/tensor/Numbering.h"
#include "core/tensor/build/TensorMaker.h"

#include <cmath>
#include <numeric>
#include <ranges>
#include <utility>

namespace tenscope {
namespace {

/// The indices of a mode that have entries, rising. Nothing here grows with the mode's length.
class UsedIndices {
public:
    UsedIndices(std::vector<SliceCount> slices, std::size_t nnz) : m_slices(std::move(slices))
    {
        if (!m_slices.empty() && m_slices.back().index < 2 * nnz) {
            m_ranks.resize(std::size_t{m_slices.back().index} + 1);
            for (std::size_t rank = 0; rank < size(); ++rank) {
                m_ranks[m_slices[rank].index] = static_cast<Index>(rank);
            }
        }
    }

    std::size_t size() const { return m_slices.size(); }
    const SliceCount& operator[](std::size_t rank) const { return m_slices[rank]; }

    Index rankOf(Index index) const
    {
        return m_ranks.empty() ? static_cast<Index>(std::ranges::lower_bound(m_slices, index, {}, &SliceCount::index) -
                                                    m_slices.begin())
                               : m_ranks[index];
    }

    /// The index that has so many unused ones before it, and is unused itself.
    Index unused(std::uint64_t before) const
    {
        const auto liesBefore = [&](const SliceCount& slice) {
            return slice.index - static_cast<std::uint64_t>(&slice - m_slices.data()) <= before;
        };
        return static_cast<Index>(before + (std::ranges::partition_point(m_slices, liesBefore) - m_slices.begin()));
    }

private:
    std::vector<SliceCount> m_slices;
    std::vector<Index> m_ranks;
};

using UsedPtr = std::shared_ptr<const UsedIndices>;

/// Both ways between a mode's old numbers and its new ones. Empty for a mode that keeps them.
struct IndexMap {
    std::function<Index(Index)> newOf;
    std::function<Index(Index)> oldOf;
};

UsedPtr usedIn(const SparseTensor& tensor, const std::vector<std::size_t>& modes, const Context& context)
{
    std::vector<SliceCount> slices;
    for (const std::size_t mode : modes) {
        const auto more = entriesPerSlice(tensor, mode, selectAll(tensor.shape()), context);
        const auto middle = slices.insert(slices.end(), more.begin(), more.end());
        std::ranges::inplace_merge(slices, middle, {}, &SliceCount::index);
    }
    for (std::size_t i = 1; i < slices.size(); ++i) {
        slices[i].entries += slices[i].index == slices[i - 1].index ? std::exchange(slices[i - 1].entries, 0) : 0;
    }
    std::erase_if(slices, [](const SliceCount& slice) { return slice.entries == 0; });
    return std::make_shared<const UsedIndices>(std::move(slices), tensor.nnz());
}

/// `ranks` lists the used indices in their new order.
IndexMap mapOfOrder(const UsedPtr& used, std::vector<Index> ranks)
{
    std::vector<Index> places(ranks.size());
    for (std::size_t place = 0; place < ranks.size(); ++place) {
        places[ranks[place]] = static_cast<Index>(place);
    }
    return {[used, places = std::move(places)](Index index) { return places[used->rankOf(index)]; },
            [used, order = std::make_shared<const std::vector<Index>>(std::move(ranks))](Index index) {
                return index < order->size() ? (*used)[(*order)[index]].index : used->unused(index - order->size());
            }};
}

std::vector<Index> allRanks(const UsedIndices& used)
{
    std::vector<Index> ranks(used.size());
    std::iota(ranks.begin(), ranks.end(), 0);
    return ranks;
}

TensorPtr renumber(const SparseTensor& tensor, const Shape& shape, const std::vector<IndexMap>& maps,
                   const Context& context)
{
    TensorInfo info = tensor.info();
    info.shape = shape;
    for (std::size_t mode = 0; mode < maps.size(); ++mode) {
        if (maps[mode].oldOf) {
            info.modes[mode] = info.modes[mode].renumbered(shape[mode], maps[mode].oldOf, context);
        }
    }
    TensorMaker maker(info, tensor.nnz(), context);
    forEachEntry(tensor.entries(), context, [&](Cell& cell, double value, double imaginary) {
        for (std::size_t mode = 0; mode < maps.size(); ++mode) {
            cell[mode] = maps[mode].newOf ? maps[mode].newOf(cell[mode]) : cell[mode];
        }
        maker.add(cell, value, imaginary);
    });
    return maker.finish();
}

IndexMap mapByLabel(const TensorInfo& info, std::size_t mode, const Context& context)
{
    if (!info.modes[mode].labels) {
        throw UsageError(info.modeName(mode) + " has no labels");
    }
    context.memory.require(80 * static_cast<double>(info.shape[mode]), "the labels");
    std::vector<SliceCount> all(info.shape[mode]);
    std::vector<std::tuple<bool, double, std::string>> keys;
    for (std::size_t index = 0; index < all.size(); ++index) {
        all[index].index = static_cast<Index>(index);
        const std::string_view label = info.modes[mode].labelOf(index);
        const double number = parseReal(label).value_or(NAN);
        keys.emplace_back(std::isnan(number), std::isnan(number) ? 0 : number, lowercased(label));
    }
    const auto used = std::make_shared<const UsedIndices>(std::move(all), keys.size());
    std::vector<Index> order = allRanks(*used);
    std::ranges::stable_sort(order, {}, [&](Index index) -> const auto& { return keys[index]; });
    return mapOfOrder(used, std::move(order));
}

IndexMap mapByAmount(const SparseTensor& tensor, std::size_t mode, SortKey key, const Context& context)
{
    const UsedPtr used = usedIn(tensor, {mode}, context);
    std::vector<double> amounts(used->size());
    forEachEntry(tensor.entries(), context, [&](const Cell& cell, double value, double) {
        amounts[used->rankOf(cell[mode])] += key == SortKey::Sum ? value : 1;
    });
    std::ranges::replace_if(amounts, [](double sum) { return std::isnan(sum); }, -HUGE_VAL);
    std::vector<Index> order = allRanks(*used);
    std::ranges::stable_sort(order, std::greater(), [&](Index rank) { return amounts[rank]; });
    return mapOfOrder(used, std::move(order));
}

/// The vertices are the used indices of each group in turn. A square matrix's two modes are one group.
std::vector<std::vector<Index>> graphOrders(const SparseTensor& tensor, const std::vector<UsedPtr>& groups,
                                            Ordering ordering, const Context& context)
{
    std::vector<std::size_t> firsts{0};
    std::ranges::for_each(groups, [&](const UsedPtr& used) { firsts.push_back(firsts.back() + used->size()); });
    const std::size_t links = tensor.nnz() * (tensor.order() - 1);
    context.memory.require((static_cast<double>(links) * (ordering == Ordering::Amd ? 90 : 16)) +
                               (100 * static_cast<double>(firsts.back())),
                           "its graph");
    if (firsts.back() >= UINT32_MAX) {
        throw LimitError("its graph would have over 2^32 vertices");
    }
    std::vector<std::pair<std::uint32_t, std::uint32_t>> edges;
    edges.reserve(links);
    forEachEntry(tensor.entries(), context, [&](const Cell& cell, double, double) {
        const auto vertexOf = [&](std::size_t mode) {
            const std::size_t group = std::min(mode, groups.size() - 1);
            return static_cast<std::uint32_t>(firsts[group] + groups[group]->rankOf(cell[mode]));
        };
        for (std::size_t mode = 1; mode < tensor.order(); ++mode) {
            edges.emplace_back(vertexOf(mode - 1), vertexOf(mode));
        }
    });
    const Graph graph(firsts.back(), std::move(edges));
    std::vector<std::vector<Index>> orders(groups.size());
    for (const std::uint32_t vertex :
         ordering == Ordering::Rcm ? reverseCuthillMcKee(graph, context) : approximateMinimumDegree(graph)) {
        const auto group = std::ranges::upper_bound(firsts, vertex) - firsts.begin() - 1;
        orders[group].push_back(static_cast<Index>(vertex - firsts[group]));
    }
    return orders;
}

} // namespace

TensorPtr compact(const SparseTensor& tensor, std::optional<std::size_t> mode, const Context& context)
{
    requireMode(tensor.shape(), mode.value_or(0));
    std::vector<std::uint64_t> sizes = tensor.shape().sizes();
    std::vector<IndexMap> maps(tensor.order());
    for (std::size_t k = 0; k < tensor.order(); ++k) {
        if (mode.value_or(k) == k) {
            const UsedPtr used = usedIn(tensor, {k}, context);
            maps[k] = mapOfOrder(used, allRanks(*used));
            sizes[k] = std::max<std::size_t>(used->size(), 1);
        }
    }
    return renumber(tensor, Shape(sizes), maps, context);
}

TensorPtr compactTogether(const SparseTensor& tensor, const std::vector<std::size_t>& modes, const Context& context)
{
    for (const std::size_t mode : modes) {
        requireMode(tensor.shape(), mode);
        if (tensor.shape()[mode] != tensor.shape()[modes.front()]) {
            throw UsageError("modes that are compacted together must be equally long");
        }
    }
    std::vector<std::uint64_t> sizes = tensor.shape().sizes();
    std::vector<IndexMap> maps(tensor.order());
    const UsedPtr used = usedIn(tensor, modes, context);
    for (const std::size_t mode : modes) {
        maps[mode] = mapOfOrder(used, allRanks(*used));
        sizes[mode] = std::max<std::size_t>(used->size(), 1);
    }
    return renumber(tensor, Shape(sizes), maps, context);
}

TensorPtr reorder(const SparseTensor& tensor, Ordering ordering, std::uint64_t seed, const Context& context)
{
    const Shape& shape = tensor.shape();
    const bool square = shape.order() == 2 && shape[0] == shape[1];
    std::vector<IndexMap> maps;
    std::vector<UsedPtr> groups;
    for (std::size_t mode = 0; mode < (square ? 1 : shape.order()); ++mode) {
        if (ordering == Ordering::Random) {
            const RandomPermutation shuffle(shape[mode], RandomStream(seed), mode);
            maps.push_back({[shuffle](Index index) { return static_cast<Index>(shuffle(index)); },
                            [shuffle](Index index) { return static_cast<Index>(shuffle.placeOf(index)); }});
        } else {
            groups.push_back(usedIn(tensor, square ? std::vector<std::size_t>{0, 1} : std::vector{mode}, context));
        }
    }
    const bool byGraph = ordering == Ordering::Rcm || ordering == Ordering::Amd;
    auto orders =
        byGraph ? graphOrders(tensor, groups, ordering, context) : std::vector<std::vector<Index>>(groups.size());
    for (std::size_t k = 0; k < groups.size(); ++k) {
        if (!byGraph) {
            orders[k] = allRanks(*groups[k]);
            std::ranges::stable_sort(orders[k], std::greater(), [&](Index rank) { return (*groups[k])[rank].entries; });
        }
        maps.push_back(mapOfOrder(groups[k], std::move(orders[k])));
    }
    maps.resize(shape.order(), maps.front());
    return renumber(tensor, shape, maps, context);
}

TensorPtr sortMode(const SparseTensor& tensor, std::size_t mode, SortKey key, const Context& context)
{
    requireMode(tensor.shape(), mode);
    std::vector<IndexMap> maps(tensor.order());
    maps[mode] =
        key == SortKey::Label ? mapByLabel(tensor.info(), mode, context) : mapByAmount(tensor, mode, key, context);
    return renumber(tensor, tensor.shape(), maps, context);
}

} // namespace tenscope
