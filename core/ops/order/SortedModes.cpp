#include "core/ops/order/SortedModes.h"

#include "core/analysis/structure/IndexLists.h"
#include "core/base/Text.h"
#include "core/generate/RandomPermutation.h"
#include "core/ops/order/IndexMap.h"
#include "core/tensor/build/TensorMaker.h"

#include <cmath>

namespace tenscope {
namespace {

IndexMap mapByLabel(const TensorInfo& info, std::size_t mode, const Context& context)
{
    if (!info.modes[mode].labels) {
        throw UsageError(info.modeName(mode) + " has no labels");
    }
    context.memory.require(80 * static_cast<double>(info.shape[mode]), "the labels");
    std::vector<std::tuple<bool, double, std::string, std::size_t>> keys;
    for (std::size_t index = 0; index < info.shape[mode]; ++index) {
        context.checkpoint();
        const std::string_view label = info.modes[mode].labelOf(index);
        const double number = parseReal(label).value_or(NAN);
        keys.emplace_back(std::isnan(number), std::isnan(number) ? 0 : number, lowercased(label), index);
    }
    std::vector<Index> order = numbersBelow(keys.size());
    sortNumbers(order, [&](Index a, Index b) { return keys[a] < keys[b]; }, context);
    return mapOfOrder(std::make_shared<const UsedIndices>(keys.size()), std::move(order));
}

/// One map for all of these modes.
IndexMap mapByAmount(const SparseTensor& tensor, const std::vector<std::size_t>& modes, SortKey key,
                     const Context& context)
{
    const UsedPtr used = usedIn(tensor, modes, context);
    std::vector<double> amounts(used->size());
    forEachEntry(tensor.entries(), context, [&](const Cell& cell, double value, double) {
        for (const std::size_t mode : modes) {
            amounts[used->rankOf(cell[mode])] += key == SortKey::Sum ? value : 1;
        }
    });
    std::ranges::replace_if(amounts, [](double sum) { return std::isnan(sum); }, -HUGE_VAL);
    return mapOfOrder(used, byFallingAmount(amounts, context));
}

} // namespace

TensorPtr sortModes(const SparseTensor& tensor, const ChosenModes& modes, SortKey key, const Context& context)
{
    const TensorInfo& info = tensor.info();
    std::vector<IndexMap> maps(tensor.order());
    for (const std::size_t mode : modesAmong(tensor, modes)) {
        if (key == SortKey::Label) {
            maps[mode] = info.modes[mode].labels || !modes.empty() ? mapByLabel(info, mode, context) : IndexMap();
        } else if (modes.empty() && isSquareMatrix(info.shape)) {
            maps[mode] = mode == 0 ? mapByAmount(tensor, {0, 1}, key, context) : maps[0];
        } else {
            maps[mode] = mapByAmount(tensor, {mode}, key, context);
        }
    }
    if (std::ranges::none_of(maps, [](const IndexMap& map) { return map.oldOf != nullptr; })) {
        throw UsageError("no mode has labels; the step 'label' gives some");
    }
    return renumber(tensor, info.shape, maps, context);
}

TensorPtr shuffleModes(const SparseTensor& tensor, const ChosenModes& modes, std::uint64_t seed, const Context& context)
{
    const Shape& shape = tensor.shape();
    std::vector<IndexMap> maps(tensor.order());
    for (const std::size_t mode : modesAmong(tensor, modes)) {
        const RandomPermutation shuffle(shape[mode], RandomStream(seed),
                                        modes.empty() && isSquareMatrix(shape) ? 0 : mode);
        maps[mode].writeNew = [shuffle](std::span<const Index> indices, Index* target) {
            std::ranges::transform(indices, target, [&](Index index) { return static_cast<Index>(shuffle(index)); });
        };
        maps[mode].oldOf = [shuffle](Index index) { return static_cast<Index>(shuffle.placeOf(index)); };
    }
    return renumber(tensor, shape, maps, context);
}

} // namespace tenscope
