#include "core/ops/order/IndexMap.h"

#include "core/analysis/structure/IndexLists.h"
#include "core/base/Parallel.h"
#include "core/platform/Vectorized.h"
#include "core/tensor/build/TensorMaker.h"

#include <numeric>

namespace tenscope {
namespace {

void writeMapped(const IndexMap& map, std::span<const Index> indices, Index* target)
{
    if (map.writeNew) {
        map.writeNew(indices, target);
    } else {
        std::ranges::copy(indices, target);
    }
}

/// Leaves the sorting to the builder.
void renumberInPlace(const EntryBatch& from, const std::vector<IndexMap>& maps, const EntrySpace& to,
                     const Context& context)
{
    forEachBlock(from.size, context, [&](std::size_t begin, std::size_t end) {
        copyEntries(from.part(begin, end), to.part(begin, end));
        for (std::size_t mode = 0; mode < from.order; ++mode) {
            writeMapped(maps[mode], {from.indices[mode] + begin, end - begin}, to.indices[mode] + begin);
        }
    });
}

/// Writes the place that each of some distinct numbers has when they are sorted.
TENSCOPE_VECTORIZED void findSortedPlaces(std::span<const Index> numbers, Index* places)
{
    // Up to this many, counting the lower ones beats a sort, whose branches cannot be predicted.
    constexpr std::size_t kFew = 64;
    if (numbers.size() <= kFew) {
        for (const Index number : numbers) {
            Index lower = 0;
            for (const Index other : numbers) {
                lower += other < number ? 1 : 0;
            }
            *places++ = lower;
        }
        return;
    }
    std::vector<std::uint64_t> words(numbers.size());
    for (std::size_t i = 0; i < words.size(); ++i) {
        words[i] = (std::uint64_t{numbers[i]} << 32U) | i;
    }
    std::ranges::sort(words);
    for (std::size_t place = 0; place < words.size(); ++place) {
        places[static_cast<Index>(words[place])] = static_cast<Index>(place);
    }
}

/// Moves a matrix's rows whole and sorts each on its own, which is twice as fast as sorting all the entries. Does
/// nothing and returns false unless its rows are short and mostly used.
bool renumberByRows(const SparseTensor& matrix, std::uint64_t newHeight, const std::vector<IndexMap>& maps,
                    const EntrySpace& to, const Context& context)
{
    constexpr std::size_t kLongestRow = 65536;
    constexpr std::size_t kRowsAtOnce = 512;
    if (matrix.order() != 2 || std::max(matrix.shape()[0], newHeight) > matrix.nnz()) {
        return false;
    }
    const IndexLists rows(matrix.indices(0), matrix.indices(1), matrix.shape()[0], context);
    std::vector<Index> used = numbersBelow(rows.size());
    std::erase_if(used, [&](Index row) { return rows[row].empty(); });
    if (std::ranges::any_of(used, [&](Index row) { return rows[row].size() > kLongestRow; })) {
        return false;
    }
    std::vector<Index> newRows(used.size());
    std::vector<std::size_t> starts(newHeight);
    forEachBlock(used.size(), context, [&](std::size_t begin, std::size_t end) {
        writeMapped(maps[0], {&used[begin], end - begin}, &newRows[begin]);
        for (std::size_t k = begin; k < end; ++k) {
            starts[newRows[k]] = rows[used[k]].size();
        }
    });
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), std::size_t{0});

    const EntryBatch& from = matrix.entries();
    const auto moveRows = [&](std::size_t begin, std::size_t end) {
        const std::size_t first = rows.startOf(used[begin]);
        std::vector<Index> columns(rows.startOf(used[end - 1] + std::size_t{1}) - first);
        std::vector<Index> places(columns.size());
        writeMapped(maps[1], rows.items().subspan(first, columns.size()), columns.data());
        std::array<std::size_t, kRowsAtOnce> targets{};
        std::transform(&newRows[begin], &newRows[end - 1] + 1, targets.begin(), [&](Index row) { return starts[row]; });
        for (std::size_t k = begin; k < end; ++k) {
            context.checkpoint();
            const std::size_t soon = targets[std::min(k + 8, end - 1) - begin];
            __builtin_prefetch(to.indices[0] + soon, 1);
            __builtin_prefetch(to.indices[1] + soon, 1);
            __builtin_prefetch(to.values + soon, 1);
            __builtin_prefetch(to.values + soon + 8, 1);
            const std::size_t offset = rows.startOf(used[k]) - first;
            const std::size_t length = rows[used[k]].size();
            findSortedPlaces({&columns[offset], length}, places.data());
            for (std::size_t i = 0; i < length; ++i) {
                const std::size_t target = targets[k - begin] + places[i];
                to.indices[0][target] = newRows[k];
                to.indices[1][target] = columns[offset + i];
                to.values[target] = from.values[first + offset + i];
                if (from.imaginary != nullptr) {
                    to.imaginary[target] = from.imaginary[first + offset + i];
                }
            }
        }
    };
    forEachBlock(used.size(), context, moveRows, kRowsAtOnce);
    return true;
}

} // namespace

IndexMap mapOfOrder(const UsedPtr& used, std::vector<Index> order, ModeGroups groups)
{
    const auto places = std::make_shared<const std::vector<Index>>(placesIn(order));
    const auto ranks = std::make_shared<const std::vector<Index>>(std::move(order));
    IndexMap map;
    map.writeNew = [used, places](std::span<const Index> indices, Index* target) {
        const Index* placeOf = places->data();
        if (used->hasNoGaps()) {
            std::ranges::transform(indices, target, [placeOf](Index index) { return placeOf[index]; });
        } else {
            std::ranges::transform(indices, target, [&](Index index) { return placeOf[used->rankOf(index)]; });
        }
    };
    map.oldOf = [used, ranks](Index index) {
        return index < ranks->size() ? (*used)[(*ranks)[index]] : used->unused(index - ranks->size());
    };
    map.groups = groups.groups.empty() ? nullptr : std::make_shared<const ModeGroups>(std::move(groups));
    return map;
}

std::vector<IndexMap> mapsOfVertices(const RankedEntries& entries, std::span<const Index> order)
{
    if (entries.areTogether) {
        return std::vector(2, mapOfOrder(entries.used[0], {order.begin(), order.end()}));
    }
    std::vector<std::vector<Index>> orders(entries.order());
    for (const Index vertex : order) {
        const auto mode = std::ranges::upper_bound(entries.firstVertices, vertex) - entries.firstVertices.begin() - 1;
        orders[mode].push_back(vertex - entries.firstVertices[mode]);
    }
    std::vector<IndexMap> maps(entries.order());
    for (std::size_t mode = 0; mode < maps.size(); ++mode) {
        maps[mode] = mapOfOrder(entries.used[mode], std::move(orders[mode]));
    }
    return maps;
}

TensorPtr renumber(const SparseTensor& tensor, const Shape& shape, const std::vector<IndexMap>& maps,
                   const Context& context)
{
    TensorInfo info = tensor.info();
    info.shape = shape;
    for (std::size_t mode = 0; mode < maps.size(); ++mode) {
        if (maps[mode].oldOf) {
            info.modes[mode] = info.modes[mode].renumbered(shape[mode], maps[mode].oldOf, context);
            info.modes[mode].groups = maps[mode].groups;
        }
    }
    requireRoomFor(info, tensor.nnz(), context);
    TensorBuilder builder(context);
    builder.begin({tensor.order(), info.kind == ValueKind::Complex});
    const EntrySpace space = builder.lend(tensor.nnz());
    if (!renumberByRows(tensor, shape[0], maps, space, context)) {
        renumberInPlace(tensor.entries(), maps, space, context);
    }
    builder.accept(tensor.nnz());
    return builder.finish({.info = info}).tensor;
}

} // namespace tenscope
