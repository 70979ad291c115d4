#include "core/generate/Catalog.h"
#include "core/generate/Cells.h"
#include "core/generate/RandomPermutation.h"
#include "core/generate/Values.h"

namespace tenscope {
namespace {

double permutationEntries(const GeneratorRequest& request)
{
    return static_cast<double>(std::ranges::min(request.shape.sizes()));
}

EntryTrailer runPermutation(const GeneratorRequest& request, EntrySink& sink, const Context& context)
{
    EntryTrailer trailer = trailerWithValues(request);
    const Shape& shape = request.shape;
    const std::uint64_t count = std::ranges::min(shape.sizes());
    std::vector<RandomPermutation> shuffles;
    for (const std::uint64_t size : shape.sizes()) {
        shuffles.emplace_back(size, RandomStream(request.seed), shuffles.size());
    }
    const auto choose = [&](std::uint64_t entry, CellList& cells) {
        Cell cell{};
        for (std::size_t mode = 0; mode < shape.order(); ++mode) {
            // A first mode that is used in full needs no shuffle, and the entries then need no sorting.
            cell[mode] = static_cast<Index>(mode == 0 && shape[0] == count ? entry : shuffles[mode](entry));
        }
        cells.add(cell);
    };
    emitCells(shape.order(), count, choose, sink, context);
    return trailer;
}

} // namespace

Generator permutationGenerator()
{
    return {"permutation", "At most one entry for each index of each mode", withValueParameters({}), permutationEntries,
            runPermutation};
}

} // namespace tenscope
