#include "core/recipe/BlockFacts.h"

#include "core/analysis/SelectedEntries.h"
#include "core/tensor/Naming.h"

#include <fmt/format.h>

#include <numeric>

namespace tenscope {
namespace {

std::string membersOf(const ModeInfo& mode, IndexRange range, std::size_t most)
{
    std::string text;
    for (std::uint64_t index = range.begin; index < range.begin + std::min<std::uint64_t>(range.size(), most);
         ++index) {
        const std::vector<Index> origin = mode.originOf(static_cast<Index>(index));
        text += index > range.begin ? ", " : "";
        text += mode.labelOf(index).empty() ? std::to_string(toUser(origin.size() == 1 ? origin.front() : index))
                                            : isolated(mode.labelOf(index));
    }
    return (mode.labels ? "" : "in the source ") + text +
           (range.size() > most ? " and " + formatCount(range.size() - most) + " more" : "");
}

} // namespace

std::vector<Fact> describeBlock(const SparseTensor& tensor, const Plane& plane, const GroupBlock& block,
                                std::size_t mostMembers, const Context& context)
{
    std::vector<std::uint64_t> sizes(block.cells.size());
    std::ranges::transform(block.cells, sizes.begin(), &IndexRange::size);
    const Shape shape(sizes);
    const auto counts = scanSelected(tensor, block.cells, std::uint64_t{0}, context,
                                     [](std::uint64_t& count, std::size_t) { ++count; });
    const std::uint64_t entries = std::reduce(counts.begin(), counts.end());
    std::vector<Fact> facts{
        {"size", shape.toString(" × ")},
        {"entries",
         fmt::format("{}, or {} of all", formatCount(entries),
                     formatShare(static_cast<double>(entries) / std::max(static_cast<double>(tensor.nnz()), 1.0), 2))},
        {"density", fmt::format("{}, against {} overall", formatShare(static_cast<double>(entries / shape.cells()), 2),
                                formatShare(tensor.density(), 2))}};
    for (const std::size_t mode : {plane.rowMode, plane.columnMode}) {
        if (mode < tensor.order() && plane.modes[mode].groups) {
            facts.push_back(
                {tensor.modeName(mode), membersOf(tensor.info().modes[mode], block.cells[mode], mostMembers)});
        }
    }
    return facts;
}

} // namespace tenscope
